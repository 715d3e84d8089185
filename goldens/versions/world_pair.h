// One seed under two versions of the game, or under two stacks of packs.
#pragma once

#include "worldgen/ladder/ladder.h"
#include "worldgen/ladder/requests.h"

// The two worlds, with the expected one first, and the part of them that is compared.
typedef struct {
    const sc_generator *generators[2];
    sc_job job;   // how both were generated; it has no sink
    sc_area area; // lies within the job's
} sc_world_pair;

// Cuts an area into squares of `side` chunks, so that memory need not grow with it. The caller
// frees the list.
static inline sc_areas sc_tiles_of(sc_area area, int32_t side) {
    sc_areas tiles = {0};
    for (int32_t x = area.min.x; x <= area.max.x; x += side)
        for (int32_t z = area.min.z; z <= area.max.z; z += side)
            SC_PUSH(
                tiles,
                (sc_area){{x, z}, {MIN(x + side - 1, area.max.x), MIN(z + side - 1, area.max.z)}});
    return tiles;
}
