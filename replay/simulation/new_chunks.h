// Generating for a provider: the chunks that its world lacks or has left unfinished, and the rings
// of unfinished chunks that a written world needs around them.
//
// A new chunk depends only on the seed, the save and its position (see saved_chunks.h). So nothing
// of what it wrote into its neighbours has to be kept: that is worked out again when they are
// loaded or written.
#pragma once

#include "replay/simulation/chunk_provider.h"

// Makes full chunks for those of the sorted `positions` that are in `missing`. Each of their
// `chunks` is NULL, or is the save's unfinished chunk.
bool sc_finish_chunks(sc_chunk_provider *provider, const sc_chunk_positions *missing,
                      const sc_chunk_pos *positions, size_t count, sc_chunk **chunks,
                      sc_error *error);

// Gives the sink each unfinished chunk that has changed through the making of those in `loaded`,
// which are all the chunks that the run has loaded.
bool sc_make_rings(sc_chunk_provider *provider, const sc_chunk_positions *loaded,
                   sc_chunk_sink *sink, void *context, sc_error *error);
