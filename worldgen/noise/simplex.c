#include "worldgen/noise/simplex.h"

// One corner's contribution, given the offset from it. It fades to nothing at a distance of
// sqrt(0.5). The gradients are Perlin's twelve, without their third coordinate.
static double corner_contribution(const sc_lattice *lattice, int32_t cell_x, int32_t cell_y,
                                  double x, double y) {
    static const int8_t gradients[12][2] = {{1, 1}, {-1, 1}, {1, -1}, {-1, -1}, {1, 0}, {-1, 0},
                                            {1, 0}, {-1, 0}, {0, 1},  {0, -1},  {0, 1}, {0, -1}};
    double falloff = 0.5 - x * x - y * y;
    if (falloff < 0)
        return 0;
    const int8_t *gradient =
        gradients[lattice->permutation[(cell_x + lattice->permutation[cell_y & 255]) & 255] % 12];
    falloff *= falloff;
    return falloff * falloff * (gradient[0] * x + gradient[1] * y);
}

// Skewing the plane turns its triangles into halves of square cells. The value is the sum over the
// three corners of the point's triangle, which 70 scales to about -1 to 1.
double sc_simplex(const sc_lattice *lattice, double x, double y) {
    const double skew = 0.5 * (sqrt(3.0) - 1.0), unskew = (3.0 - sqrt(3.0)) / 6.0;
    int32_t cell_x = sc_floor(x + (x + y) * skew), cell_y = sc_floor(y + (x + y) * skew);
    double back = (cell_x + cell_y) * unskew, dx = x - (cell_x - back), dy = y - (cell_y - back);
    // The middle corner is one step along whichever axis the point is further along.
    int32_t step_x = dx > dy, step_y = !step_x;
    return 70.0 * (corner_contribution(lattice, cell_x, cell_y, dx, dy) +
                   corner_contribution(lattice, cell_x + step_x, cell_y + step_y,
                                       dx - step_x + unskew, dy - step_y + unskew) +
                   corner_contribution(lattice, cell_x + 1, cell_y + 1, dx - 1.0 + 2.0 * unskew,
                                       dy - 1.0 + 2.0 * unskew));
}

sc_lattice sc_end_islands_draw(int64_t seed) {
    sc_random random = sc_random_seeded(SC_RANDOM_LEGACY, seed);
    // The game discards the draws of 66 octaves first.
    sc_random_skip(&random, 17292);
    return sc_lattice_draw(&random);
}

// Outer islands begin 64 chunks from the origin. So a zeroed cache entry is already correct: it
// says that chunk (0, 0) has none.
static bool has_island(const sc_end_island_noise *noise, sc_island_cache *cache, int32_t x,
                       int32_t z) {
    __auto_type entry =
        &cache->chunks[x & (SC_ISLAND_CACHE_SIDE - 1)][z & (SC_ISLAND_CACHE_SIDE - 1)];
    if (entry->x != x || entry->z != z) {
        entry->x = x;
        entry->z = z;
        entry->has_island =
            (int64_t)x * x + (int64_t)z * z > 4096 &&
            sc_narrow(sc_simplex(&noise->lattice, x, z), noise->is_single) < (double)-0.9F;
    }
    return entry->has_island;
}

// An island's height at a distance from its centre.
static double island_height(int32_t distance_squared, float steepness) {
    return sc_clamp(100.0F - sqrtf((float)distance_squared) * steepness, -100, 80);
}

// Each island is a cone, and the result is the highest of the main island's and those of the chunks
// within 12. Distances are in units of 8 blocks. The divisions truncate toward zero, as the game's
// do.
double sc_end_islands(const sc_end_island_noise *noise, sc_island_cache *cache, int32_t x,
                      int32_t z) {
    x /= 8;
    z /= 8;
    // Far from the origin the sum of squares wraps to a negative number and the height is NaN. That
    // is what makes the End's rings of void.
    int32_t from_origin = sc_wrap_add32(sc_wrap_mul32(x, x), sc_wrap_mul32(z, z));
    double height = noise->has_main_island ? island_height(from_origin, 8.0F) : -100;
    for (int32_t dx = -12; dx <= 12; dx++) {
        for (int32_t dz = -12; dz <= 12; dz++) {
            int32_t island_x = x / 2 + dx, island_z = z / 2 + dz, away_x = x % 2 - dx * 2,
                    away_z = z % 2 - dz * 2;
            if (!has_island(noise, cache, island_x, island_z))
                continue;
            float steepness =
                fmodf(fabsf((float)island_x) * 3439.0F + fabsf((float)island_z) * 147.0F, 13.0F) +
                9.0F;
            height = sc_max(height, island_height(away_x * away_x + away_z * away_z, steepness));
        }
    }
    return sc_narrow(height - 8.0, noise->is_single) / 128.0;
}
