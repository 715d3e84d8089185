// A chunk without what its neighbours' turns wrote to it.
#pragma once

#include "goldens/saves/decoration/decoration_run.h"

// Returns a copy of a cell's terrain, with the blocks that its own turn wrote if it took one. The
// caller frees it.
sc_chunk *sc_chunk_after_own_turn(const sc_decoration_run *run, int cell);
