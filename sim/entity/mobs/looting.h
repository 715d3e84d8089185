// Mobs picking up the armour, the weapons and the food that lie at their feet.
#pragma once

#include "sim/entity/mobs/mob.h"

// Lets a mob that can pick up loot take what is within its reach.
void sc_pick_up_loot(sc_level *level, sc_entity *mob);
