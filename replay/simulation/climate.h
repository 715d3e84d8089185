// What the packs say about the biome and the structures at a block of a live level. These are
// services of sc_host, and their context is the sc_chunk_provider.
#pragma once

#include "replay/simulation/chunk_provider.h"

// Returns the climate of the biome at a block, with biome borders blurred as in the game.
sc_local_climate sc_provider_climate(void *context, sc_level *level, sc_pos pos);

// Returns the spawn settings of the stored biome (the noise biome), whose borders are not blurred.
const sc_spawn_settings *sc_provider_noise_spawn_settings(void *context, sc_level *level,
                                                          sc_pos pos);

// Returns the mobs that a structure's spawn_overrides put in place of the biome's, or NULL.
const sc_spawn_list *sc_provider_structure_mobs(void *context, sc_level *level, sc_pos pos,
                                                sc_mob_category category);
