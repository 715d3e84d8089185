// Carrying on from a save: a job that is given one takes each saved chunk up the rest of the ladder
// from the status that it was saved with, as the game does.
//
// The job works on a copy that has only what generation reads: blocks, biomes and heightmaps. What
// the job gives out is therefore only its own share of a chunk, and sc_carry_over adds that to the
// saved one.
//
// The chunks that the save has not decorated take their turns in the job's order, after all those
// that it has. So a chunk depends on the save, the seed and its position, and not on when it is
// asked for.
#pragma once

#include "worldgen/ladder/steps.h"

// The chunks of one dimension of a save.
typedef struct {
    // Returns a chunk, which the caller frees, or NULL if the save has none that can be read. One
    // that has biomes must have the dimension's height, and its foreign states must have their
    // stand-ins. Any thread may call this.
    sc_chunk *(*read)(void *context, sc_chunk_pos pos);
    void *context;
} sc_saved_chunks;

// Gives a proto chunk that has had no step the blocks, biomes and heightmaps of the saved one,
// whose status must be `biomes` or later. The saved chunk loses its blocks.
void sc_start_from_saved(sc_worker_context *worker, sc_proto_chunk *own, sc_chunk *saved);

// Returns the last step that a chunk which was saved with that status need not take. Light is
// always worked out again.
sc_chunk_step sc_last_saved_step(sc_status status);

// Brings a saved chunk to the state in which a job gave it out. It keeps all that generation does
// not change, such as its entities, its biomes and the blocks of mods. It is left without light.
void sc_carry_over(sc_chunk *saved, const sc_chunk *made);

// Makes a chunk that was saved at `spawn` full, which takes no generation.
void sc_finish_spawned(sc_chunk *saved);
