// Finding what to blame for stray blocks: wrong ones that the save has where no simulated run parts
// from it. This only names a culprit, and changes no answer.
#pragma once

#include "goldens/saves/judging/blame.h"

// Blames each stray block of the tile's wanted chunks on the likeliest run or stage, if any is
// likely. Call it once no difference will be answered any more.
void sc_blame_stray_blocks(const sc_blames *blames, sc_error *error);
