// The capture program is written in Kotlin, and draws each cluster's corner from Kotlin's standard
// generator, which is Marsaglia's xorwow.
#include "goldens/captures/steel_clusters.h"

enum { CLUSTER_SIDE = 10, HALF_RANGE = 500000, WARM_UP_STEPS = 64, XORWOW_INCREMENT = 362437 };

typedef struct {
    uint32_t words[5], counter;
} xorwow;

static uint32_t step(xorwow *random) {
    uint32_t oldest = random->words[0] ^ (random->words[0] >> 2), newest = random->words[4];
    memmove(random->words, random->words + 1, 4 * sizeof *random->words);
    random->words[4] = oldest ^ (oldest << 1) ^ newest ^ (newest << 4);
    random->counter += XORWOW_INCREMENT;
    return random->words[4] + random->counter;
}

static xorwow seeded(int64_t seed) {
    uint32_t low = (uint32_t)seed, high = (uint32_t)((uint64_t)seed >> 32);
    xorwow random = {{low, high, 0, 0, ~low}, (low << 10) ^ (high >> 4)};
    for (int i = 0; i < WARM_UP_STEPS; i++)
        step(&random);
    return random;
}

// Draws again when the bits fall in the last, incomplete run of values, as Java does.
static int32_t draw_coordinate(xorwow *random) {
    const uint32_t range = 2 * HALF_RANGE;
    for (;;) {
        uint32_t bits = step(random) >> 1, value = bits % range;
        if (bits - value + (range - 1) <= INT32_MAX)
            return (int32_t)value - HALF_RANGE;
    }
}

sc_areas sc_steel_clusters(sc_steel_sample sample) {
    sc_areas clusters = {0};
    xorwow random = seeded(sample.seed);
    for (int32_t i = 0; i < sample.chunk_count / SC_STEEL_CLUSTER_CHUNKS; i++) {
        int32_t x = draw_coordinate(&random);
        int32_t z = draw_coordinate(&random);
        sc_area cluster = {{x, z}, {x + CLUSTER_SIDE - 1, z + CLUSTER_SIDE - 1}};
        SC_PUSH(clusters, cluster);
    }
    return clusters;
}
