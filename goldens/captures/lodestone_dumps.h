// The parts that the readers of lodestone's dumps of blocks share.
#pragma once

#include "goldens/captures/value_lines.h"

// Creates a generator for the world of one biome that the dump's `meta.` lines describe, and sets
// `chunk` to the dump's chunk. The biome is plains unless the dump names one. Returns NULL on
// failure.
sc_generator *sc_dump_generator(const sc_capture *capture, sc_chunk_pos *chunk);

// Reads `text` as `Y COUNT STATE`, and sets that many blocks upward from Y in the column at x and
// z. Bad text fails the capture at the current line of `in`.
void sc_read_block_run(const sc_value_lines *in, const char *text, sc_chunk *chunk, int32_t x,
                       int32_t z);
