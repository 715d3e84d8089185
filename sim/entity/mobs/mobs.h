// What is particular to each type of mob.
#pragma once

#include "sim/entity/living/living.h"

// Returns the hooks of a type of living entity other than the player.
const sc_living_rules *sc_mob_rules_of(sc_entity_type type);
