// A minecart's motion, on a rail and off it.
#pragma once

#include "sim/entity/body.h"

void sc_follow_track(sc_level *level, sc_entity *cart, sc_pos pos, sc_state rail);
void sc_roll_off_track(sc_level *level, sc_entity *cart);
