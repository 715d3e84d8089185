#include "worldgen/terrain/biome_grid.h"

#include "worldgen/biome/zoom.h"

enum { SIDE = 6, LAYER = SIDE * SIDE };

// The grid has an extra layer at each end, because blocks from one below the chunk to one above it
// can zoom that far. A cell's jitter is computed when it is first needed.
typedef struct {
    int64_t zoom_seed;
    sc_pos corner; // The lowest cell, in quarts.
    int32_t height;
    struct {
        sc_biome_id biome;
        bool has_jitter;
        sc_jitter jitter;
    } cells[]; // By y, then by x, with z fastest.
} biome_grid;

static int32_t index_of(const biome_grid *grid, sc_pos quart) {
    return ((quart.y - grid->corner.y) * SIDE + quart.x - grid->corner.x) * SIDE + quart.z -
           grid->corner.z;
}

static int32_t corner_offset(int corner) {
    return (corner >> 2) * SIDE + (corner >> 1 & 1) * LAYER + (corner & 1);
}

static sc_biome_id choose(biome_grid *grid, sc_pos block) {
    sc_pos low = sc_zoom_corner(block);
    int32_t first = index_of(grid, low);
    sc_jitter jitters[8];
    for (int i = 0; i < 8; i++) {
        __auto_type cell = &grid->cells[first + corner_offset(i)];
        if (!cell->has_jitter)
            cell->jitter = sc_jitter_of(grid->zoom_seed, sc_zoom_candidate(low, i));
        cell->has_jitter = true;
        jitters[i] = cell->jitter;
    }
    return grid->cells[first + corner_offset(sc_nearest_candidate(jitters, block))].biome;
}

static sc_biome_id beyond_the_ends(const biome_grid *grid, sc_pos block) {
    sc_pos quart = sc_zoomed_quart(grid->zoom_seed, block);
    quart.y = CLAMP(quart.y, grid->corner.y, grid->corner.y + grid->height - 1);
    return grid->cells[index_of(grid, quart)].biome;
}

// Where all eight candidates have one biome, which is usual, no jitter is needed.
static sc_biome_id zoomed_biome(void *context, sc_pos block) {
    biome_grid *grid = context;
    sc_pos low = sc_zoom_corner(block);
    if (low.y < grid->corner.y || low.y + 1 >= grid->corner.y + grid->height)
        return beyond_the_ends(grid, block);
    __auto_type cells = &grid->cells[index_of(grid, low)];
    bool mixed = false;
    for (int i = 1; i < 8; i++)
        mixed |= cells[corner_offset(i)].biome != cells->biome;
    return mixed ? choose(grid, block) : cells->biome;
}

// Counts the wanted biomes among the 2 by 2 cells from `quart`.
static int wanted_in_layer(const biome_grid *grid, sc_pos quart, const sc_biome_set *wanted) {
    __auto_type cells = &grid->cells[index_of(grid, quart)];
    return sc_biome_set_holds(wanted, cells[0].biome) + sc_biome_set_holds(wanted, cells[1].biome) +
           sc_biome_set_holds(wanted, cells[SIDE].biome) +
           sc_biome_set_holds(wanted, cells[SIDE + 1].biome);
}

// Going down a column, four blocks at a time choose among the same eight cells. If all eight are
// wanted those blocks pass, if none is they fail, and otherwise they are unsure.
static sc_lane_mask classify(void *context, sc_pos top, sc_lane_mask blocks,
                             const sc_biome_set *wanted, sc_lane_mask *unsure) {
    const biome_grid *grid = context;
    sc_pos quart = sc_zoom_corner(top);
    int above = wanted_in_layer(grid, sc_zoom_candidate(quart, 2), wanted);
    sc_lane_mask sure = 0, rest = UINT64_MAX;
    *unsure = 0;
    for (int32_t count = ((top.y - 2) & 3) + 1; blocks & rest; count = 4, quart.y--) {
        int below = wanted_in_layer(grid, quart, wanted), total = above + below;
        sc_lane_mask these = rest & ~(rest << count);
        sure |= total == 8 ? these : 0;
        *unsure |= total % 8 != 0 ? these : 0;
        rest <<= count;
        above = below;
    }
    return sure;
}

sc_biome_lookup sc_gather_biomes(int64_t zoom_seed, const sc_chunk *const *around) {
    const sc_chunk *own = around[4];
    int32_t height = own->section_count * 4 + 2;
    biome_grid *grid = g_malloc0(sizeof *grid + (size_t)height * LAYER * sizeof *grid->cells);
    *grid = (biome_grid){
        zoom_seed, {own->pos.x * 4 - 1, own->min_y / 4 - 1, own->pos.z * 4 - 1}, height};
    sc_biome_lookup lookup = {.at = zoomed_biome, .classify = classify, .context = grid};
    for (int32_t i = 0; i < LAYER; i++) {
        const sc_chunk *holder = around[(i / SIDE + 3) / 4 * 3 + (i % SIDE + 3) / 4];
        for (int32_t y = 0, last = -1; y < height; y++) {
            sc_biome_id biome =
                sc_chunk_biome(holder, sc_pos_add(grid->corner, (sc_pos){i / SIDE, y, i % SIDE}));
            grid->cells[y * LAYER + i].biome = biome;
            if (biome != last)
                sc_biome_set_add(&lookup.present, biome);
            last = biome;
        }
    }
    return lookup;
}
