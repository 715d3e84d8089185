// Post-processing: what a generated chunk does once, just before it starts to tick (the game's
// postProcessGeneration). Generation has marked the fluids that may flow, and the blocks whose
// shapes depend on neighbours that it could not see.
#pragma once

#include "sim/level/level.h"

// Puts a chunk's marks in the order in which they are processed, which is section by section.
void sc_sort_marks(sc_chunk *chunk);

// Post-processes one marked block.
void sc_post_process_block(sc_level *level, sc_pos pos);
