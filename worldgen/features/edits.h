// What one chunk's features leave in a chunk, and how that chunk takes it in.
#pragma once

#include "worldgen/features/worldgen_level.h"

// Start from {0}.
typedef struct {
    sc_block_edits blocks;
    SC_LIST(sc_saved_tick) ticks[SC_TICK_KINDS];
    sc_positions marks;
    SC_LIST(const sc_nbt *) block_entities, entities; // in the arena
    sc_arena arena;
} sc_edits;

// Moves them into the chunk, keeping its heightmaps, and leaves the edits empty.
void sc_edits_apply(sc_edits *edits, sc_chunk *chunk);
void sc_edits_clear(sc_edits *edits);

// Gives the chunk copies of all but the blocks.
void sc_edits_copy_lists(const sc_edits *edits, sc_chunk *chunk);

// After the last edits: drops repeated ticks, and block entities whose blocks were replaced.
void sc_edits_settle(sc_chunk *chunk);
