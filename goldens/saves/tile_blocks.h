// Reading the saved and the generated blocks of a tile by position, and counting those of a chunk.
#pragma once

#include "goldens/saves/differences.h"
#include "worldgen/ladder/generator.h"
#include "worldgen/ladder/requests.h"

// Returns the saved chunk at a position if it has been carved, or else the generated one, or NULL.
const sc_chunk *sc_best_known_chunk(const sc_tile *tile, sc_chunk_pos pos);

// Returns the block of that chunk, or air. One that the game does not have reads as a barrier.
sc_state sc_saved_block(const sc_tile *tile, sc_pos pos);

// Returns the generated block. Where no chunk was generated, the saved block stands in.
sc_state sc_generated_block(const sc_tile *tile, sc_pos pos);

// Tells whether the saved block is as it was generated, or some judge has answered for it.
static inline bool sc_is_accounted_for(const sc_tile *tile, sc_pos pos) {
    const sc_block_difference *difference = sc_find_difference_at(tile, pos);
    return !difference || difference->answer != SC_UNANSWERED;
}

// Tells whether a block is in one of the tags of the tile's packs.
static inline bool sc_tile_tagged(const sc_tile *tile, sc_rule_tag tag, sc_state state) {
    return sc_block_set_contains(&tile->generator->world.tags.sets[tag], state);
}

// Tells whether a block is air, or nothing but fluid.
static inline bool sc_is_empty_block(sc_state state) {
    return sc_state_has(state, SC_IS_AIR) || sc_family_of(state) == SC_FAMILY_LIQUID ||
           sc_state_is(state, SC_BLOCK_BUBBLE_COLUMN);
}

// Returns the cube of blocks within `reach` of a position on every axis.
static inline sc_block_box sc_blocks_around(sc_pos pos, int32_t reach) {
    return sc_block_box_grow((sc_block_box){pos, pos}, reach);
}

// How many of each block a chunk has.
typedef struct {
    uint32_t of[SC_BLOCK_COUNT];
} sc_block_counts;

// Adds a chunk's blocks to the counts.
void sc_count_chunk_blocks(sc_block_counts *counts, const sc_chunk *chunk);

// Returns the blocks that a chunk has. One that the game does not have counts as a barrier.
sc_block_set sc_kinds_of_block_in(const sc_chunk *chunk);
