// Which chunks SteelMC's capture program generates: square clusters at random places.
//
// A chunk's features depend on the neighbours that were decorated with it. So an excerpt of a
// capture can be reproduced only if its clusters are completed.
#pragma once

#include "worldgen/ladder/requests.h"

// The number of chunks in one cluster.
enum { SC_STEEL_CLUSTER_CHUNKS = 100 };

// What chooses the clusters.
typedef struct {
    int64_t seed;
    int32_t chunk_count; // in each dimension
} sc_steel_sample;

// The program's own settings, for a capture that does not record them.
#define SC_STEEL_DEFAULT_SAMPLE ((sc_steel_sample){.seed = 123456, .chunk_count = 2500})

// Returns the clusters. The caller owns the list.
sc_areas sc_steel_clusters(sc_steel_sample sample);
