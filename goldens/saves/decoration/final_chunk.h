// A chunk as a run leaves it after every turn. This is what is compared with the save.
#pragma once

#include "goldens/saves/block_index.h"
#include "goldens/saves/decoration/decoration_run.h"

// Both members point into a worker's buffer.
typedef struct {
    sc_chunk *chunk;
    const sc_last_write *last_writes; // by block index
} sc_final_chunk;

// Assembles a cell's chunk after every turn. `slot` is 0 or 1, and the result lasts until that slot
// of the worker is next used.
sc_final_chunk sc_assemble_final_chunk(const sc_decoration_run *run, int cell,
                                       sc_decoration_worker *worker, int slot);

// Returns a hash of all that was written to a cell, in order. It tells whether the chunk has
// changed, at much less cost than assembling it.
uint64_t sc_final_chunk_hash(const sc_decoration_run *run, int cell);

// Gives every chunk of the run's tile its `generated` chunk.
void sc_keep_generated_chunks(const sc_decoration_run *run);
