// The local difficulty, which grows with the world's age, the moon, and the time that players have
// spent in a chunk (the game's DifficultyInstance).
#pragma once

#include "sim/level/level.h"

// Returns the moon's brightness, from 0 at a new moon to 1 at a full one.
float sc_moon_brightness(const sc_level *level);

// Returns the local difficulty at a block, from 0 to 6.75 (getEffectiveDifficulty).
float sc_local_difficulty(sc_level *level, sc_pos pos);

// Maps a local difficulty to the range from 0 to 1 (getSpecialMultiplier).
static inline float sc_special_multiplier(float difficulty) {
    return CLAMP((difficulty - 2) / 2, 0, 1);
}
