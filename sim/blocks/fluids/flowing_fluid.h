// Flowing fluid: how water and lava spread, one fluid tick at a time.
#pragma once

#include "sim/level/writes.h"

// Schedules a fluid tick at `pos`, after the usual delay of that fluid in this dimension.
void sc_schedule_fluid_tick(sc_view *view, sc_pos pos, sc_fluid fluid);

// Runs a fluid tick. `state` is the block at `pos`, and must hold a fluid.
void sc_tick_fluid(sc_level *level, sc_pos pos, sc_state state);
