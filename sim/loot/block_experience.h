// The experience that ores, sculk and spawners give when they break.
#pragma once

#include "sim/level/level.h"

// Drops the block's experience as orbs, if it has any. The tool may be empty.
void sc_drop_block_experience(sc_level *level, sc_pos pos, sc_state state, sc_stack tool);
