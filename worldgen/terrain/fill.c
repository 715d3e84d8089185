// A block is solid where the final density, plus the Beardifier's, is above 0. The aquifers decide
// the others. The game computes that for every block. But most noise cells are all solid or all
// open, and bounds from their corners show it, so here only the other cells are computed, a slice
// of 64 blocks at a time.
#include "worldgen/terrain/fill.h"

#include "worldgen/terrain/ore_veins.h"

typedef struct {
    const sc_noise_settings *settings;
    sc_noise_cells *cells;
    sc_aquifers *aquifers;
    sc_chunk *chunk;
    sc_beardifier *beardifier; // NULL where no structure is near.
    int32_t open_from_y;       // From here up the final density is not above 0.
    sc_pos origin;             // The lowest corner of the cell that is being filled.
    const sc_density *density; // The final density, or a cheaper node that will do in this cell.
} filler;

static sc_block_box cells_from(sc_pos origin, int32_t width, int32_t height) {
    return (sc_block_box){origin, sc_pos_add(origin, (sc_pos){width - 1, height - 1, width - 1})};
}

// Returns where the block at the cell's lowest x and z is stored, at that height.
static sc_state *layer_at(const filler *fill, int32_t y) {
    sc_section *section = &fill->chunk->sections[(y - fill->chunk->min_y) >> 4];
    return (section->blocks ? section->blocks : sc_section_expand(section)) +
           sc_block_index(fill->origin.x, y, fill->origin.z);
}

// Sets the cell's blocks that are below the level to one state, which need not be a fluid. It goes
// four layers at a time, because those lie in one section.
static void fill_cell_with(const filler *fill, sc_fluid_status status) {
    int32_t width = fill->settings->shape.cell_width;
    int32_t end = MIN(fill->origin.y + fill->settings->shape.cell_height, status.level);
    const sc_state four[] = {status.fluid, status.fluid, status.fluid, status.fluid};
    for (int32_t y = fill->origin.y; y < end && status.fluid != SC_AIR; y += 4) {
        sc_state *corner = layer_at(fill, y);
        for (int32_t z = 0; z < width; z += 4)
            for (int32_t x = 0; x < width; x += 4)
                for (int32_t layer = 0; layer < MIN(4, end - y); layer++)
                    for (int32_t row = 0; row < 4; row++)
                        memcpy(corner + layer * SC_COLUMNS + (z + row) * 16 + x, four, sizeof four);
    }
}

// Returns the density of each block, with terrain adaptation. The result may be in `buffer`.
static const double *slice_densities(const filler *fill, sc_batch *batch, double *buffer) {
    const double *density = sc_batch_values(batch, fill->density);
    if (!fill->beardifier)
        return density;
    sc_beardifier_values(fill->beardifier, &batch->points, buffer);
    for (int lane = 0; lane < SC_LANES; lane++)
        buffer[lane] = sc_narrow(buffer[lane] + density[lane], fill->density->is_single);
    return buffer;
}

// Where a slice's blocks are stored. A slice is at most four layers, aligned to four, so it lies in
// one section.
typedef struct {
    const sc_pos *offsets;
    sc_state *top_layer;
} slice_view;

static sc_state *block_in(slice_view slice, size_t lane) {
    sc_pos offset = slice.offsets[lane];
    return slice.top_layer + (offset.y - slice.offsets[0].y) * SC_COLUMNS + offset.z * 16 +
           offset.x;
}

// Sets the `open` blocks one by one, and returns those that are barriers between aquifers.
static sc_lane_mask ask_aquifers(const filler *fill, slice_view slice, sc_lane_mask open,
                                 const double *density) {
    sc_lane_mask barriers = 0;
    SC_EACH_BIT (lane, open) {
        sc_pos pos = sc_pos_add(fill->origin, slice.offsets[lane]);
        sc_substance substance = sc_substance_at(fill->aquifers, pos, density[lane]);
        if (substance.is_solid)
            barriers |= 1ULL << lane;
        else
            *block_in(slice, lane) = substance.state;
        if (substance.needs_fluid_update && sc_state_has(substance.state, SC_HAS_FLUID))
            SC_PUSH(fill->chunk->post_processing, pos);
    }
    return barriers;
}

// Sets the slice's open blocks, and returns the lanes that stay solid.
static sc_lane_mask fill_open_blocks(const filler *fill, sc_batch *batch, slice_view slice) {
    double buffer[SC_LANES];
    const double *density = slice_densities(fill, batch, buffer);
    sc_lane_mask open = ~batch->lanes_above(batch, density, 0);
    if (!open)
        return UINT64_MAX;
    int32_t top = slice.offsets[0].y, bottom = slice.offsets[SC_LANES - 1].y;
    sc_block_box box = cells_from(sc_pos_add(fill->origin, (sc_pos){0, bottom, 0}),
                                  fill->settings->shape.cell_width, top - bottom + 1);
    sc_fluid_status status;
    if (!sc_aquifers_are_uniform(fill->aquifers, box, &status))
        return ~open | ask_aquifers(fill, slice, open, density);
    SC_EACH_BIT (lane, open)
        *block_in(slice, lane) = sc_fluid_status_at(status, fill->origin.y + slice.offsets[lane].y);
    return ~open;
}

static void add_veins(const filler *fill, sc_batch *batch, slice_view slice, sc_lane_mask solid) {
    sc_state states[SC_LANES];
    SC_EACH_BIT (lane, sc_place_veins(fill->settings, batch, solid, states))
        *block_in(slice, lane) = states[lane];
}

static void fill_slice(const filler *fill, int32_t index, bool all_solid, bool veins) {
    const sc_pos *offsets = sc_noise_cells_offsets(fill->cells, index);
    slice_view slice = {offsets, layer_at(fill, fill->origin.y + offsets[0].y)};
    sc_lane_mask solid =
        all_solid
            ? UINT64_MAX
            : fill_open_blocks(fill, sc_noise_cells_slice(fill->cells, index, SC_X_THEN_Y), slice);
    if (veins && solid)
        add_veins(fill, sc_noise_cells_slice(fill->cells, index, SC_Y_THEN_X), slice, solid);
}

// Bounds the density in the cell. It also narrows `fill` to what the cell needs: the cheapest
// density that decides its blocks, and no Beardifier if no piece reaches it.
static sc_bounds bounds_of_cell(filler *fill, sc_block_box cell) {
    const sc_density *whole = fill->density;
    sc_bounds adaptation, density = {-INFINITY, 0};
    if (fill->origin.y < fill->open_from_y)
        density = sc_noise_cells_sign_bounds(fill->cells, whole, &fill->density);
    if (fill->beardifier && sc_beardifier_select_cell(fill->beardifier, cell, &adaptation)) {
        fill->density = whole;
        return (sc_bounds){density.low + adaptation.low, density.high + adaptation.high};
    }
    fill->beardifier = NULL;
    return density;
}

// `fill` is a copy, so that it can be narrowed for this cell alone.
static void fill_cell(filler fill) {
    const sc_noise_settings *settings = fill.settings;
    sc_block_box cell =
        cells_from(fill.origin, settings->shape.cell_width, settings->shape.cell_height);
    sc_noise_cells_select(fill.cells, fill.origin);
    sc_bounds density = bounds_of_cell(&fill, cell);
    sc_fluid_status status;
    if (density.high <= 0 && sc_aquifers_are_uniform(fill.aquifers, cell, &status)) {
        fill_cell_with(&fill, status);
        return;
    }
    fill_cell_with(&fill, (sc_fluid_status){INT32_MAX, settings->default_block});
    bool veins = sc_cell_may_hold_veins(settings, fill.cells, fill.origin);
    bool all_solid = density.low > 0;
    if (all_solid && !veins)
        return;
    for (int32_t slice = 0; slice < sc_noise_cells_slice_count(fill.cells); slice++)
        fill_slice(&fill, slice, all_solid, veins);
}

// Returns the y from which all cells are certainly air. A Beardifier could fill any cell, so with
// one it is the top of the noise.
static int32_t sky_from(const filler *fill) {
    sc_cell_shape shape = fill->settings->shape;
    int32_t wet = MAX(sc_aquifers_top(fill->aquifers), fill->settings->sea_level),
            y = fill->open_from_y;
    while (y < shape.min_y + shape.height && (y <= wet || fill->beardifier))
        y += shape.cell_height;
    return y;
}

// By z, then by x, and down each column.
//
// Unverified: no capture has the marks of a version that fills by columns.
static int compare_by_columns(const void *first, const void *second, void *context) {
    const sc_pos *a = first, *b = second;
    if (a->z != b->z)
        return SC_COMPARE(a->z, b->z);
    return a->x != b->x ? SC_COMPARE(a->x, b->x) : SC_COMPARE(b->y, a->y);
}

void sc_fill_noise(const sc_noise_settings *settings, sc_noise_cells *cells, sc_aquifers *aquifers,
                   sc_chunk *chunk, sc_beardifier *beardifier) {
    sc_cell_shape shape = settings->shape;
    if (!settings->adds_beardifier)
        beardifier = NULL;
    sc_noise_cells_start_chunk(cells, chunk->pos);
    sc_aquifers_move_to(aquifers, chunk->pos);
    const sc_density *density = settings->router[SC_ROUTER_FINAL_DENSITY];
    filler fill = {.settings = settings,
                   .cells = cells,
                   .aquifers = aquifers,
                   .chunk = chunk,
                   .beardifier = beardifier,
                   .open_from_y = sc_noise_cells_open_from(cells, density),
                   .density = density};
    int32_t sky_y = sky_from(&fill);
    // Cells go in the game's order, because that is the order in which fluids are marked for
    // post-processing, and so of their first ticks.
    for (int32_t x = 0; x < 16; x += shape.cell_width) {
        for (int32_t z = 0; z < 16; z += shape.cell_width) {
            fill.origin = (sc_pos){chunk->pos.x * 16 + x, shape.min_y, chunk->pos.z * 16 + z};
            if (beardifier)
                sc_beardifier_select_column(
                    beardifier, cells_from(fill.origin, shape.cell_width, shape.height));
            for (int32_t y = sky_y - shape.cell_height; y >= shape.min_y; y -= shape.cell_height) {
                fill.origin.y = y;
                fill_cell(fill);
            }
        }
    }
    if (settings->fills_by_columns)
        sc_sort(chunk->post_processing.items, chunk->post_processing.count, sizeof(sc_pos),
                compare_by_columns, NULL);
}
