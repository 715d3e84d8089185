// Reproduces the chunks of one of SteelMC's files of hashes, and judges them. steel.c and
// steel_prefixes.c read the files.
#pragma once

#include "goldens/captures/capture.h"
#include "goldens/captures/steel_clusters.h"

// What a file says about how it was made.
typedef struct {
    int64_t seed;
    sc_steel_sample sample;
    sc_set_order set_order;
    bool omits_structures;
    const char *unknown_order; // why its features cannot be reproduced, or NULL if they can
    const sc_game *game;       // the version that it names, or NULL
    bool has_terrain_stage, has_carvers_stage; // only a newer version has the first
    bool has_prefixes;                         // it gives only the first digits of each hash
} sc_steel_file;

// One chunk of a file. A reader fills in the first three fields.
typedef struct {
    sc_chunk_pos pos;
    const char *expected[SC_STATUS_COUNT]; // NULL where the file has none
    const char
        *repeated; // the other hash of a chunk that has both `terrain` and `carvers`, or NULL
    sc_digest_text actual[SC_STATUS_COUNT];
    bool is_wanted;            // false if --area or --dimension leaves it out of the comparison
    const sc_game *other_game; // a version whose state ids turn a difference into a match
} sc_steel_chunk;

// The chunks of one dimension, in any order.
typedef SC_LIST(sc_steel_chunk) sc_steel_chunks;

// Adds a case for each stage that the chunks have hashes of. It changes the list.
void sc_steel_check(const sc_capture *capture, const sc_steel_file *file, const char *dimension,
                    sc_steel_chunks *chunks);
