// A reusable chunk, in which bare terrain and logged writes are put together.
#pragma once

#include "goldens/saves/decoration/decoration.h"

// Which feature was the last to write a block.
typedef struct {
    uint16_t writer;  // 1 + the near index of the chunk whose turn it was; 0 if nothing wrote it
    uint16_t feature; // an index into that turn's features
} sc_last_write;

// A buffer is of one of two kinds. One that features will read keeps its heightmaps up to date. One
// that will be compared with the save tracks the last write to each block instead.
typedef struct {
    sc_chunk *chunk;
    int16_t heights[SC_HEIGHTMAP_KINDS][SC_COLUMNS]; // the storage of the chunk's heightmaps
    sc_last_write *last_writes; // by block index; NULL in a buffer that keeps heightmaps
} sc_chunk_buffer;

// Makes the buffer a copy of a chunk of bare terrain, without its marks and pending ticks.
void sc_chunk_buffer_reset(sc_chunk_buffer *into, const sc_chunk *terrain);

// Applies what a turn wrote to the buffer's chunk, which is that turn's part `near`.
void sc_chunk_buffer_write(sc_chunk_buffer *into, const sc_decoration *turn, int near);
