// Most cells are all rock or all air, and their corners show it. Only the others are computed
// block by block.
#include "worldgen/terrain/fill.h"

#include "worldgen/terrain/ore_veins.h"

typedef struct {
    const sc_noise_settings *settings;
    sc_cells *cells;
    sc_aquifers *aquifers;
    sc_chunk *chunk;
    sc_beard *beard; // NULL where no structure is near
    int32_t open_from_y;
    sc_pos origin;             // of the cell
    const sc_density *density; // what decides its blocks
} filler;

static sc_block_box cells_from(sc_pos origin, int32_t width, int32_t height) {
    return (sc_block_box){origin, sc_pos_add(origin, (sc_pos){width - 1, height - 1, width - 1})};
}

// The cell's corner at that height.
static sc_state *layer_at(const filler *fill, int32_t y) {
    sc_section *section = &fill->chunk->sections[(y - fill->chunk->min_y) >> 4];
    return (section->blocks ? section->blocks : sc_section_expand(section)) +
           sc_block_index(fill->origin.x, y, fill->origin.z);
}

// Four layers at a time, which lie in one section.
static void fill_cell_with(const filler *fill, sc_water_table table) {
    int32_t width = fill->settings->shape.cell_width;
    int32_t end = MIN(fill->origin.y + fill->settings->shape.cell_height, table.level);
    const sc_state four[] = {table.fluid, table.fluid, table.fluid, table.fluid};
    for (int32_t y = fill->origin.y; y < end && table.fluid != SC_AIR; y += 4) {
        sc_state *corner = layer_at(fill, y);
        for (int32_t z = 0; z < width; z += 4)
            for (int32_t x = 0; x < width; x += 4)
                for (int32_t layer = 0; layer < MIN(4, end - y); layer++)
                    for (int32_t row = 0; row < 4; row++)
                        memcpy(corner + layer * SC_COLUMNS + (z + row) * 16 + x, four, sizeof four);
    }
}

static const double *slice_densities(const filler *fill, sc_batch *batch, double *room) {
    const double *density = sc_batch_values(batch, fill->density);
    if (!fill->beard)
        return density;
    sc_beard_values(fill->beard, &batch->points, room);
    for (int lane = 0; lane < SC_LANES; lane++)
        room[lane] += density[lane];
    return room;
}

// A slice is at most four layers, aligned to four, so it lies in one section.
typedef struct {
    const sc_pos *offsets;
    sc_state *top_layer;
} slice_view;

static sc_state *block_in(slice_view slice, size_t lane) {
    sc_pos offset = slice.offsets[lane];
    return slice.top_layer + (offset.y - slice.offsets[0].y) * SC_COLUMNS + offset.z * 16 +
           offset.x;
}

// Returns the lanes that are walls between aquifers.
static sc_lane_mask ask_aquifers(const filler *fill, slice_view slice, sc_lane_mask open,
                                 const double *density) {
    sc_lane_mask walls = 0;
    SC_EACH_BIT (lane, open) {
        sc_pos pos = sc_pos_add(fill->origin, slice.offsets[lane]);
        sc_substance substance = sc_substance_at(fill->aquifers, pos, density[lane]);
        if (substance.is_rock)
            walls |= 1ULL << lane;
        else
            *block_in(slice, lane) = substance.state;
        if (substance.may_flow && sc_state_has(substance.state, SC_HAS_FLUID))
            SC_PUSH(fill->chunk->marks, pos);
    }
    return walls;
}

// Sets the slice's open blocks, and returns the lanes that stay rock.
static sc_lane_mask hollow_out(const filler *fill, sc_batch *batch, slice_view slice) {
    double room[SC_LANES];
    const double *density = slice_densities(fill, batch, room);
    sc_lane_mask open = ~batch->above(batch, density, 0);
    if (!open)
        return UINT64_MAX;
    int32_t top = slice.offsets[0].y, bottom = slice.offsets[SC_LANES - 1].y;
    sc_block_box box = cells_from(sc_pos_add(fill->origin, (sc_pos){0, bottom, 0}),
                                  fill->settings->shape.cell_width, top - bottom + 1);
    sc_water_table table;
    if (!sc_aquifers_are_plain(fill->aquifers, box, &table))
        return ~open | ask_aquifers(fill, slice, open, density);
    SC_EACH_BIT (lane, open)
        *block_in(slice, lane) = sc_water_table_at(table, fill->origin.y + slice.offsets[lane].y);
    return ~open;
}

static void add_veins(const filler *fill, sc_batch *batch, slice_view slice, sc_lane_mask rock) {
    sc_state states[SC_LANES];
    SC_EACH_BIT (lane, sc_place_veins(fill->settings, batch, rock, states))
        *block_in(slice, lane) = states[lane];
}

static void fill_slice(const filler *fill, int32_t index, bool all_rock, bool veins) {
    const sc_pos *offsets = sc_cells_offsets(fill->cells, index);
    slice_view slice = {offsets, layer_at(fill, fill->origin.y + offsets[0].y)};
    sc_lane_mask rock =
        all_rock ? UINT64_MAX
                 : hollow_out(fill, sc_cells_slice(fill->cells, index, SC_X_THEN_Y), slice);
    if (veins && rock)
        add_veins(fill, sc_cells_slice(fill->cells, index, SC_Y_THEN_X), slice, rock);
}

// Forgets the beard in a cell that it does not reach.
static sc_bounds bounds_of_cell(filler *fill, sc_block_box cell) {
    const sc_density *whole = fill->density;
    sc_bounds push, density = {-INFINITY, 0};
    if (fill->origin.y < fill->open_from_y)
        density = sc_cells_decide(fill->cells, whole, &fill->density);
    if (fill->beard && sc_beard_select_cell(fill->beard, cell, &push)) {
        fill->density = whole;
        return (sc_bounds){density.low + push.low, density.high + push.high};
    }
    fill->beard = NULL;
    return density;
}

static void fill_cell(filler fill) {
    const sc_noise_settings *settings = fill.settings;
    sc_block_box cell =
        cells_from(fill.origin, settings->shape.cell_width, settings->shape.cell_height);
    sc_cells_select(fill.cells, fill.origin);
    sc_bounds density = bounds_of_cell(&fill, cell);
    sc_water_table table;
    if (density.high <= 0 && sc_aquifers_are_plain(fill.aquifers, cell, &table)) {
        fill_cell_with(&fill, table);
        return;
    }
    fill_cell_with(&fill, (sc_water_table){INT32_MAX, settings->default_block});
    bool veins = sc_cell_may_hold_veins(settings, fill.cells, fill.origin);
    for (int32_t slice = 0;
         (veins || !(density.low > 0)) && slice < sc_cells_slice_count(fill.cells); slice++)
        fill_slice(&fill, slice, density.low > 0, veins);
}

// Where the cells that are nothing but air begin, unless a beard fills them.
static int32_t sky_from(const filler *fill) {
    sc_cell_shape shape = fill->settings->shape;
    int32_t wet = MAX(sc_aquifers_top(fill->aquifers), fill->settings->sea_level),
            y = fill->open_from_y;
    while (y < shape.min_y + shape.height && (y <= wet || fill->beard))
        y += shape.cell_height;
    return y;
}

void sc_fill_noise(const sc_noise_settings *settings, sc_cells *cells, sc_aquifers *aquifers,
                   sc_chunk *chunk, sc_beard *beard) {
    sc_cell_shape shape = settings->shape;
    sc_cells_start_chunk(cells, chunk->pos);
    sc_aquifers_move_to(aquifers, chunk->pos);
    const sc_density *density = settings->routes[SC_ROUTE_FINAL_DENSITY];
    filler fill = {
        settings,          cells, aquifers, chunk, beard, sc_cells_open_from(cells, density),
        .density = density};
    int32_t sky_y = sky_from(&fill);
    // The game's order, which is the order of the marks and so of the first fluid ticks.
    for (int32_t x = 0; x < 16; x += shape.cell_width) {
        for (int32_t z = 0; z < 16; z += shape.cell_width) {
            fill.origin = (sc_pos){chunk->pos.x * 16 + x, shape.min_y, chunk->pos.z * 16 + z};
            if (beard)
                sc_beard_select_column(beard,
                                       cells_from(fill.origin, shape.cell_width, shape.height));
            for (fill.origin.y = sky_y; (fill.origin.y -= shape.cell_height) >= shape.min_y;)
                fill_cell(fill);
        }
    }
}
