#include "sim/world/heightmap.h"

const char *const sc_heightmap_names[SC_HEIGHTMAP_KINDS] = {
    "MOTION_BLOCKING", "MOTION_BLOCKING_NO_LEAVES", "OCEAN_FLOOR", "OCEAN_FLOOR_WG",
    "WORLD_SURFACE",   "WORLD_SURFACE_WG",
};

// Searches a column downward, starting with the block under `from_y`.
static inline int16_t first_free_y(const sc_chunk *chunk, sc_heightmap_kind kind, int32_t column,
                                   int32_t from_y) {
    const uint8_t *heightmaps = sc_state_heightmaps(chunk);
    int32_t y = from_y;
    while (y > chunk->min_y &&
           !(heightmaps[sc_chunk_get(chunk, column & 15, y - 1, column >> 4)] >> kind & 1))
        y--;
    return (int16_t)y;
}

// Finds, for each column, the y above the highest block that is neither air nor `ignored`. This is
// a cheap upper bound for the exact search: it takes a whole layer at a time in a loop without
// branches, which the compiler vectorises, and stops once every column has a top.
static void find_tops(const sc_chunk *chunk, sc_state ignored, int16_t *restrict tops) {
    int16_t floor = (int16_t)chunk->min_y, lowest = floor;
    for (int column = 0; column < SC_COLUMNS; column++)
        tops[column] = floor;
    for (int32_t y = sc_chunk_end_y(chunk) - 1; y >= floor && lowest == floor; y--) {
        const sc_section *section = &chunk->sections[(y - floor) >> 4];
        if (!section->blocks && (section->uniform == SC_AIR || section->uniform == ignored)) {
            y &= ~15;
            continue;
        }
        const sc_state *layer = section->blocks ? section->blocks + sc_block_index(0, y, 0) : NULL;
        lowest = INT16_MAX;
        for (int column = 0; column < SC_COLUMNS; column++) {
            bool is_clear = layer && ((layer[column] == SC_AIR) | (layer[column] == ignored));
            int16_t top = is_clear ? floor : (int16_t)(y + 1), old = tops[column];
            tops[column] = top = MAX(top, old);
            lowest = MIN(lowest, top);
        }
    }
}

// Computes a heightmap by searching down from `tops`, which must be at or above its heights.
static void compute_from(sc_chunk *chunk, sc_heightmap_kind kind, const int16_t *tops) {
    if (!chunk->heightmaps[kind])
        chunk->heightmaps[kind] = SC_ARENA_NEW(&chunk->arena, int16_t, SC_COLUMNS);
    for (int32_t column = 0; column < SC_COLUMNS; column++)
        chunk->heightmaps[kind][column] = first_free_y(chunk, kind, column, tops[column]);
}

void sc_heightmap_compute(sc_chunk *chunk, sc_heightmap_kind kind) {
    sc_state water = sc_default_state(SC_BLOCK_WATER);
    int16_t tops[SC_COLUMNS];
    find_tops(chunk, sc_heightmap_counts(chunk, kind, water) ? SC_AIR : water, tops);
    compute_from(chunk, kind, tops);
}

static bool is_live(sc_heightmap_kind kind) {
    return kind != SC_WORLD_SURFACE_WG && kind != SC_OCEAN_FLOOR_WG;
}

void sc_heightmaps_compute_live(sc_chunk *chunk) {
    sc_heightmap_compute(chunk, SC_WORLD_SURFACE);
    sc_heightmap_compute(chunk, SC_OCEAN_FLOOR);
    // No air counts in these, so the search starts from the surface.
    compute_from(chunk, SC_MOTION_BLOCKING, chunk->heightmaps[SC_WORLD_SURFACE]);
    compute_from(chunk, SC_MOTION_BLOCKING_NO_LEAVES, chunk->heightmaps[SC_WORLD_SURFACE]);
}

static inline void update(sc_chunk *chunk, sc_pos changed, bool only_live) {
    int32_t column = sc_column_index(changed.x, changed.z);
    for (sc_heightmap_kind kind = 0; kind < SC_HEIGHTMAP_KINDS; kind++) {
        int16_t *heights = chunk->heightmaps[kind];
        if (!heights || (only_live && !is_live(kind)) || changed.y + 1 < heights[column])
            continue;
        if (sc_heightmap_counts(chunk, kind, sc_chunk_get(chunk, changed.x, changed.y, changed.z)))
            heights[column] = (int16_t)(changed.y + 1);
        else if (changed.y + 1 == heights[column])
            heights[column] = first_free_y(chunk, kind, column, changed.y);
    }
}

void sc_heightmaps_update(sc_chunk *chunk, sc_pos changed) {
    update(chunk, changed, false);
}

void sc_heightmaps_update_live(sc_chunk *chunk, sc_pos changed) {
    update(chunk, changed, true);
}
