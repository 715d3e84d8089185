// Experience orbs, as blocks and deaths drop them.
#pragma once

#include "sim/level/entities.h"

// Drops that many points as orbs, which may join orbs that are there (the game's
// ExperienceOrb.award). They set off along `direction`, which may be zero.
void sc_award_experience(sc_level *level, sc_vec pos, sc_vec direction, int32_t points);
