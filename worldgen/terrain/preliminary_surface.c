#include "worldgen/terrain/preliminary_surface.h"

// A tile is 8 by 8 quart columns, which is one batch and 32 blocks on a side. Levels are limited to
// FARTHEST_Y so that later sums cannot overflow.
enum { TILE_SIDE = 8, TILES_PER_SIDE = 32, FARTHEST_Y = 1 << 20 };

typedef struct {
    bool filled;
    int32_t x, z; // In tiles.
    sc_chunk_pos asked_by;
    int32_t heights[TILE_SIDE * TILE_SIDE];
} tile;

struct sc_preliminary_surface {
    const sc_density *function;
    sc_batch *batch;
    tile tiles[TILES_PER_SIDE][TILES_PER_SIDE];
};

sc_preliminary_surface *sc_preliminary_surface_create(const sc_noise_settings *settings,
                                                      const sc_density_graph *graph, sc_simd simd) {
    sc_preliminary_surface *preliminary_surface = g_new0(sc_preliminary_surface, 1);
    preliminary_surface->function = settings->router[SC_ROUTER_PRELIMINARY_SURFACE];
    preliminary_surface->batch = sc_batch_create(graph, simd);
    return preliminary_surface;
}

void sc_preliminary_surface_free(sc_preliminary_surface *preliminary_surface) {
    sc_batch_free(preliminary_surface->batch);
    g_free(preliminary_surface);
}

static void fill(sc_preliminary_surface *preliminary_surface, tile *into) {
    sc_batch_start(preliminary_surface->batch, &into->asked_by);
    for (int i = 0; i < SC_LANES; i++)
        sc_batch_add(preliminary_surface->batch,
                     (sc_pos){(into->x * TILE_SIDE + i / TILE_SIDE) * 4, 0,
                              (into->z * TILE_SIDE + i % TILE_SIDE) * 4});
    const double *values =
        sc_batch_values(preliminary_surface->batch, preliminary_surface->function);
    for (int i = 0; i < SC_LANES; i++)
        into->heights[i] = sc_floor(sc_clamp(values[i], -FARTHEST_Y, FARTHEST_Y));
}

int32_t sc_preliminary_surface_level(sc_preliminary_surface *preliminary_surface,
                                     sc_chunk_pos chunk, int32_t x, int32_t z) {
    int32_t tile_x = x >> 5, tile_z = z >> 5;
    tile *found =
        &preliminary_surface->tiles[tile_x & (TILES_PER_SIDE - 1)][tile_z & (TILES_PER_SIDE - 1)];
    bool shareable = !(preliminary_surface->function->traits & SC_VARIES_WITH_CHUNK) ||
                     sc_chunk_pos_equal(found->asked_by, chunk);
    if (!found->filled || found->x != tile_x || found->z != tile_z || !shareable) {
        *found = (tile){.filled = true, .x = tile_x, .z = tile_z, .asked_by = chunk};
        fill(preliminary_surface, found);
    }
    return found->heights[(x >> 2 & (TILE_SIDE - 1)) * TILE_SIDE + (z >> 2 & (TILE_SIDE - 1))];
}
