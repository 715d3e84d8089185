// A NormalNoise as each version of the game has it. In single precision it is one list of layers,
// each an octave with a single amplitude.
#pragma once

#include "sim/data/game/game.h"
#include "worldgen/noise/noise.h"

// Draws a noise as sc_normal_noise_draw does, in the precision of that version.
sc_normal_noise sc_normal_noise_for(const sc_game *game, sc_arena *arena, sc_random *random,
                                    const sc_noise_parameters *shape, sc_octave_seeding seeding);
