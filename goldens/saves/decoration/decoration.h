// The record of one chunk's turn at decoration: which placed features and structures ran, and what
// they wrote to the 3 by 3 chunks around it.
#pragma once

#include "goldens/saves/tile.h"
#include "worldgen/features/worldgen_region.h"

// One block that a feature set.
typedef struct {
    uint32_t at; // a block index, in the chunk that was written to
    sc_state state;
    uint16_t feature; // an index into the decoration's features
} sc_logged_write;

// One run of a placed feature or a structure.
typedef struct {
    const char *name;     // lasts as long as the generator
    int64_t draws;        // how many random numbers it took
    uint64_t fingerprint; // is equal in two orders if the feature did the same in both
    bool is_structure;
} sc_logged_feature;

// What a turn did to one of the 3 by 3 chunks.
typedef struct {
    SC_LIST(sc_logged_write) writes; // in the order in which they were made
    sc_edits lists;                  // its ticks, marks, block entities and entities
    uint64_t hash;                   // of the writes; 0 if there are none
} sc_decoration_part;

// The whole record of a turn.
typedef struct {
    SC_LIST(sc_logged_feature) features;
    sc_decoration_part parts[SC_NEAR];
    sc_settled_pieces *settled; // the structure pieces that reach the chunk, as the turn left them
    // For each far cell, a hash of the writes that its features are likely to read: those in it or
    // within half a chunk of it. It is 0 if there are none.
    uint64_t influence[SC_FAR];
    uint64_t input_hash; // what sc_turn_input_hash gave when the turn was taken
} sc_decoration;

// Frees a decoration, which may be NULL.
void sc_decoration_free(sc_decoration *decoration);

// Writes are hashed by squares of 8 by 8 columns, since half a chunk is about as far as features
// look outside their own. This many squares span the 3 chunks that a turn can write to.
enum { SC_HASHED_SQUARES = 6 };

// Records one feature's run. Unless `squares` is NULL, the hash of each write is added to its
// square there, which is indexed by x and then z.
void sc_decoration_add_feature(sc_decoration *decoration, const sc_feature_run *run, int32_t min_y,
                               uint64_t (*squares)[SC_HASHED_SQUARES]);

// Fills in `influence` and the parts' hashes from the squares, once every feature has been added.
void sc_decoration_set_hashes(sc_decoration *decoration, uint64_t (*squares)[SC_HASHED_SQUARES]);
