// What can have happened in a saved chunk since it was generated, as far as its block entities and
// entities are concerned.
#pragma once

#include "goldens/saves/tile_blocks.h"
#include "worldgen/ladder/requests.h"

// Tells whether the chunk's blocks and block entities can have ticked. `pos` may be up to two
// chunks from a wanted one, here and in the next function.
bool sc_blocks_can_have_ticked(const sc_tile *tile, sc_chunk_pos pos);

// Tells whether the chunk's entities can have ticked.
bool sc_entities_can_have_ticked(const sc_tile *tile, sc_chunk_pos pos);

// Tells whether ticks can have touched a wanted chunk, which need not have ticked itself: it is
// full, and it or a chunk next to it can have.
bool sc_is_within_reach_of_ticks(const sc_tile *tile, const sc_chunk *saved);

// Returns how many block entities or entities players can have changed in their time in a chunk.
int64_t sc_changes_open_to_players(const sc_chunk *saved);

// Tells whether what generation drew for a position of a wanted chunk depends on something that
// the save does not show: the order of decoration, or a chunk that it lacks.
bool sc_is_in_doubt(const sc_tile *tile, sc_pos pos);

// Tells whether a block differs because the game generated it otherwise, and not because it has
// changed since.
static inline bool sc_was_generated_so(const sc_block_difference *difference) {
    return difference->answer == SC_BY_ORDER || difference->answer == SC_UNDECIDED ||
           difference->answer == SC_UNANSWERED;
}
