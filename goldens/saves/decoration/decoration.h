// The record of one chunk's turn at decoration: which placed features and structures ran, and what
// they wrote to the 3 by 3 chunks around it.
#pragma once

#include "goldens/saves/tile.h"
#include "worldgen/features/placed_feature.h"
#include "worldgen/features/worldgen_region.h"

// One run of a placed feature or a structure.
typedef struct {
    const char *name;                // lasts as long as the generator
    int64_t seed, draws;             // what it was seeded with, and how many random numbers it took
    uint64_t fingerprint;            // is equal in two orders if it drew and wrote the same in both
    const sc_placed_feature *placed; // NULL for a structure
    bool draws_gaussians;            // see sc_feature_run
    uint32_t ends[SC_NEAR];          // how many writes each part had when it ended
} sc_logged_feature;

// Tells whether a run is of an `ore` feature.
static inline bool sc_is_ore_run(const sc_logged_feature *run) {
    return run->placed && strcmp(run->placed->feature->type->name, "ore") == 0;
}

// What a turn did to one of the 3 by 3 chunks.
typedef struct {
    sc_edits edits;
    uint64_t hash; // of the writes; 0 if there are none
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

// The hashes of a turn's writes while it is being recorded, by x and then z.
typedef uint64_t sc_square_hashes[SC_HASHED_SQUARES][SC_HASHED_SQUARES];

// Records one feature's run, and adds the hash of each of its writes to that write's square.
void sc_decoration_add_feature(sc_decoration *decoration, const sc_feature_run *run,
                               sc_square_hashes squares);

// Takes over the parts of a closed region, once every feature has been added.
void sc_decoration_finish(sc_decoration *decoration, const sc_edits *parts,
                          sc_square_hashes squares);

// A stretch of a part's writes.
typedef struct {
    const sc_block_edit *items;
    size_t count;
} sc_logged_writes;

// Returns the writes that one of a turn's runs made to one of its parts.
static inline sc_logged_writes sc_writes_of_run(const sc_decoration *decoration, size_t run,
                                                int near) {
    uint32_t first = run ? decoration->features.items[run - 1].ends[near] : 0,
             end = decoration->features.items[run].ends[near];
    if (first == end)
        return (sc_logged_writes){0};
    return (sc_logged_writes){decoration->parts[near].edits.blocks.items + first, end - first};
}

// Returns the block index that a write went to.
static inline uint32_t sc_index_of_write(sc_block_edit write, int32_t min_y) {
    return (uint32_t)(write.y - min_y) << 8 | write.column;
}

// Returns the position that a write to a chunk went to.
static inline sc_pos sc_pos_of_write(sc_block_edit write, sc_chunk_pos chunk) {
    return (sc_pos){chunk.x * 16 + (write.column & 15), write.y,
                    chunk.z * 16 + (write.column >> 4)};
}
