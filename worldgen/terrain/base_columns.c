// A structure asks for a few hundred columns near one another, so the corners of recent columns of
// cells and the aquifers of recent chunks are cached, each in a slot that follows from its
// position.
#include "worldgen/terrain/base_columns.h"

#include "worldgen/terrain/aquifer.h"

enum { CACHED_SIDE = 4, CACHED = CACHED_SIDE * CACHED_SIDE };

// One column of noise cells, and its lowest x and z.
typedef struct {
    sc_noise_cells *cells;
    int32_t x, z;
} cell_column;

struct sc_base_columns {
    const sc_noise_settings *settings;
    const sc_density_graph *graph;
    sc_simd simd;
    sc_preliminary_surface *preliminary_surface;
    cell_column cell_columns[CACHED];
    sc_aquifers *aquifers[CACHED];

    // The last slice that was computed.
    bool has_slice;
    sc_pos slice_corner; // Its cell's origin, with y scaled to make room for the slice's number.
    double densities[SC_LANES];
};

sc_base_columns *sc_base_columns_create(const sc_noise_settings *settings,
                                        const sc_density_graph *graph, sc_simd simd) {
    sc_base_columns *columns = g_new0(sc_base_columns, 1);
    *columns = (sc_base_columns){.settings = settings, .graph = graph, .simd = simd};
    columns->preliminary_surface = sc_preliminary_surface_create(settings, graph, simd);
    return columns;
}

void sc_base_columns_free(sc_base_columns *columns) {
    for (int i = 0; i < CACHED; i++) {
        g_clear_pointer(&columns->cell_columns[i].cells, sc_noise_cells_free);
        g_clear_pointer(&columns->aquifers[i], sc_aquifers_free);
    }
    sc_preliminary_surface_free(columns->preliminary_surface);
    g_free(columns);
}

static int slot_of(int32_t x, int32_t z) {
    return (x & (CACHED_SIDE - 1)) * CACHED_SIDE + (z & (CACHED_SIDE - 1));
}

static sc_pos cell_origin(sc_cell_shape shape, sc_pos pos) {
    return (sc_pos){pos.x & -shape.cell_width, pos.y - (pos.y - shape.min_y) % shape.cell_height,
                    pos.z & -shape.cell_width};
}

static sc_noise_cells *select_cell(sc_base_columns *columns, sc_pos origin) {
    sc_cell_shape shape = columns->settings->shape;
    // Every fourth cell shifts the slot by one, so that the corners of a small square seldom share
    // one.
    int32_t x = origin.x / shape.cell_width, z = origin.z / shape.cell_width;
    cell_column *cached = &columns->cell_columns[slot_of(x + (x >> 2), z + (z >> 2))];
    if (!cached->cells || cached->x != origin.x || cached->z != origin.z) {
        if (!cached->cells)
            cached->cells = sc_noise_cells_create(columns->graph, columns->simd, shape);
        *cached = (cell_column){cached->cells, origin.x, origin.z};
        sc_noise_cells_start_column(cached->cells, origin.x, origin.z);
    }
    sc_noise_cells_select(cached->cells, origin);
    return cached->cells;
}

static sc_aquifers *aquifers_at(sc_base_columns *columns, sc_pos pos) {
    sc_chunk_pos chunk = sc_chunk_of(pos);
    sc_aquifers **cached = &columns->aquifers[slot_of(chunk.x, chunk.z)];
    if (!*cached)
        *cached = sc_aquifers_create(columns->settings, columns->preliminary_surface,
                                     columns->graph, columns->simd);
    sc_aquifers_descend(*cached, chunk, pos.y);
    return *cached;
}

static double density_at(sc_base_columns *columns, sc_pos pos) {
    sc_cell_shape shape = columns->settings->shape;
    sc_pos origin = cell_origin(shape, pos), offset = sc_pos_subtract(pos, origin);
    int32_t index =
        ((shape.cell_height - 1 - offset.y) * shape.cell_width + offset.x) * shape.cell_width +
        offset.z;
    sc_pos key = {origin.x, origin.y * SC_LANES + index / SC_LANES, origin.z};
    if (!columns->has_slice || !sc_pos_equal(columns->slice_corner, key)) {
        sc_batch *batch =
            sc_noise_cells_slice(select_cell(columns, origin), index / SC_LANES, SC_X_THEN_Y);
        memcpy(columns->densities,
               sc_batch_values(batch, columns->settings->router[SC_ROUTER_FINAL_DENSITY]),
               sizeof columns->densities);
        columns->has_slice = true;
        columns->slice_corner = key;
    }
    return columns->densities[index % SC_LANES];
}

sc_state sc_base_column_block(sc_base_columns *columns, sc_pos pos) {
    const sc_noise_settings *settings = columns->settings;
    if (pos.y < settings->shape.min_y || pos.y >= settings->shape.min_y + settings->shape.height)
        return 0;
    double density = density_at(columns, pos);
    if (density > 0)
        return settings->default_block;
    sc_aquifers *aquifers = aquifers_at(columns, pos);
    sc_substance substance = sc_substance_at(aquifers, pos, density);
    sc_state global = sc_fluid_status_at(sc_global_fluid_at(settings, pos.y), pos.y);
    if ((substance.is_solid || substance.state != global) &&
        pos.y > sc_aquifers_top_of_column(aquifers, pos.x, pos.z))
        return global;
    return substance.is_solid ? settings->default_block : substance.state;
}

static bool counts(sc_state state, unsigned flags) {
    return flags ? sc_state_has(state, flags) : !sc_state_has(state, SC_IS_AIR);
}

int32_t sc_base_column_top(sc_base_columns *columns, int32_t x, int32_t z, unsigned flags) {
    const sc_noise_settings *settings = columns->settings;
    sc_cell_shape shape = settings->shape;
    sc_pos pos = {x, shape.min_y + shape.height - 1, z};
    int32_t aquifers_top = sc_aquifers_top(aquifers_at(columns, pos));
    while (pos.y >= shape.min_y) {
        sc_pos origin = cell_origin(shape, pos);
        const sc_density *density = settings->router[SC_ROUTER_FINAL_DENSITY];
        // A cell that is above the aquifers and nowhere solid holds only the global fluid or air.
        bool is_open =
            origin.y > aquifers_top &&
            sc_noise_cells_sign_bounds(select_cell(columns, origin), density, &density).high <= 0;
        for (; pos.y >= origin.y; pos.y--) {
            sc_state state = is_open
                                 ? sc_fluid_status_at(sc_global_fluid_at(settings, pos.y), pos.y)
                                 : sc_base_column_block(columns, pos);
            if (counts(state, flags))
                return pos.y;
        }
    }
    return pos.y;
}
