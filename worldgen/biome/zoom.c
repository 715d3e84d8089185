#include "worldgen/biome/zoom.h"

#include "sim/base/hash.h"

#include <math.h>
#include <string.h>

int64_t sc_zoom_seed(int64_t world_seed) {
    int64_t little = GINT64_TO_LE(world_seed);
    sc_hash hash = sc_sha256(&little, sizeof little);
    memcpy(&little, hash.bytes, sizeof little);
    return GINT64_FROM_LE(little);
}

// One step of the game's LinearCongruentialGenerator, which has Knuth's MMIX constants.
static uint64_t next_seed(uint64_t state, int64_t salt) {
    return state * (state * 6364136223846793005ULL + 1442695040888963407ULL) + (uint64_t)salt;
}

sc_jitter sc_jitter_of(int64_t zoom_seed, sc_pos quart) {
    uint64_t x = (uint64_t)zoom_seed;
    for (int round = 0; round < 2; round++)
        x = next_seed(next_seed(next_seed(x, quart.x), quart.y), quart.z);
    uint64_t y = next_seed(x, zoom_seed), z = next_seed(y, zoom_seed);
    return (sc_jitter){x >> 24 & 1023, y >> 24 & 1023, z >> 24 & 1023};
}

// How far a block is from a candidate's point along one axis, in quarts. The jitter moves the point
// by up to 0.45 either way.
static double axis_distance(int32_t block, int is_upper, uint16_t jitter) {
    return (((block - 2) & 3) - 4 * is_upper) / 4.0 + (jitter / 1024.0 - 0.5) * 0.9;
}

int sc_nearest_candidate(const sc_jitter jitters[8], sc_pos block) {
    double least = INFINITY;
    int nearest = 0;
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        double x = axis_distance(block.x, i >> 2, jitters[i].x),
               y = axis_distance(block.y, i >> 1 & 1, jitters[i].y),
               z = axis_distance(block.z, i & 1, jitters[i].z), distance = z * z + y * y + x * x;
        // Takes `i` if it is nearer. This is arithmetic because a branch here could not be
        // predicted.
        nearest += (i - nearest) * (distance < least);
        least = MIN(least, distance);
    }
    return nearest;
}

int sc_zoom_choice(int64_t zoom_seed, sc_pos block) {
    sc_pos corner = sc_zoom_corner(block);
    sc_jitter jitters[8];
    for (int i = 0; i < 8; i++)
        jitters[i] = sc_jitter_of(zoom_seed, sc_zoom_candidate(corner, i));
    return sc_nearest_candidate(jitters, block);
}

sc_pos sc_zoomed_quart(int64_t zoom_seed, sc_pos block) {
    return sc_zoom_candidate(sc_zoom_corner(block), sc_zoom_choice(zoom_seed, block));
}
