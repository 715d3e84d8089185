// Which features and structures leave different blocks in two worlds, and why.
#pragma once

#include "goldens/versions/world_pair.h"

// Why a feature's blocks differ. Where several hold, it is the first.
typedef enum {
    SC_FEATURE_ADDED,    // only the actual world has it
    SC_FEATURE_REMOVED,  // only the expected world has it
    SC_FEATURE_CHANGED,  // it differs even with the same seed, on the same blocks
    SC_FEATURE_RESEEDED, // it has another place in the order of features, which is part of its seed
    SC_FEATURE_AFFECTED, // none of those was found; it may have met other blocks or biomes
    SC_STRUCTURE_DIFFERS, // it is a structure, whose causes are not told apart
    SC_FEATURE_CAUSES
} sc_feature_cause;

// How many of the chunks in which a feature differs are tried, to learn whether it has changed.
enum { SC_LONE_RUN_CHUNKS = 8 };

// One placed feature or structure that differs.
typedef struct {
    const char *name; // belongs to a generator
    sc_feature_cause cause;
    int64_t chunks,
        differ;        // in how many chunks it wrote in either world, and in how many it differs
    int64_t blocks[2]; // how many it changed in each world
    sc_chunk_pos first[SC_LONE_RUN_CHUNKS]; // of the chunks in which it differs
} sc_feature_change;

// Sorted by cause, and then by name.
typedef SC_LIST(sc_feature_change) sc_feature_changes;

// Decorates both worlds, and compares what each feature wrote from each chunk. The caller frees
// the list. `same` is set to the number of features that wrote, and wrote alike.
sc_feature_changes sc_find_feature_changes(const sc_world_pair *worlds, int64_t *same,
                                           sc_error *error);
