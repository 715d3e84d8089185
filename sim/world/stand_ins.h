// Standing in for a chunk's foreign states, whose ids must not index the block table.
//
// Wherever rules run, each such block is SC_STAND_IN, and its section remembers the true state.
// Digests and saves read through to that.
#pragma once

#include "sim/world/chunk.h"

// Returns the true state of the block at an index from sc_block_index.
static inline sc_state sc_section_true_state(const sc_section *section, int32_t index) {
    sc_state state = sc_section_get(section, index);
    return state == SC_STAND_IN && section->true_states ? section->true_states[index] : state;
}

// Returns the true state at a position, or air above and below the chunk.
sc_state sc_chunk_true_state(const sc_chunk *chunk, sc_pos pos);

// Returns the chunk's id for a foreign state, and gives it one if it has none. It returns air if
// the ids have run out.
sc_state sc_chunk_foreign_state(sc_chunk *chunk, const char *name, sc_error *error);

// Says what the stand-in at a position, which is within the chunk's height, stands for.
void sc_chunk_set_true_state(sc_chunk *chunk, sc_pos pos, sc_state state);

// Puts in the stand-ins: for each foreign state, and for each block whose block entity is foreign.
// Doing so again changes nothing.
void sc_chunk_add_stand_ins(sc_chunk *chunk);

// Puts the true states back.
void sc_chunk_remove_stand_ins(sc_chunk *chunk);

// Returns whether the chunk has, or has had, a stand-in.
bool sc_chunk_has_stand_ins(const sc_chunk *chunk);
