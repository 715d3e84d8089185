// How water and lava spread.
#pragma once

#include "sim/level/writes.h"

// Gives the fluid a tick after its usual delay.
void sc_schedule_flow(sc_view *view, sc_pos pos, sc_fluid fluid);

// `state` holds a fluid.
void sc_tick_fluid(sc_level *level, sc_pos pos, sc_state state);
