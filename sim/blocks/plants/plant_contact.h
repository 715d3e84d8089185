// What plants do to a living entity that is in them, and it to them.
//
// Unverified: no capture of the game checks these plants with an entity in them. The evidence is
// simctl's own tests.
#pragma once

#include "sim/level/entities.h"

// Lets a berry bush, a wither rose or an eyeblossom act on it, or lets a ravager trample a crop.
void sc_brush_against_plant(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity);
