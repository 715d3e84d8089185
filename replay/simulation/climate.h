// What the packs say of the biome and the structures at a block of a live level.
#pragma once

#include "replay/simulation/chunk_provider.h"

// Services of sc_host. The context is the sc_chunk_provider.
sc_climate_here sc_world_climate(void *context, sc_level *level, sc_pos pos);
const sc_spawn_settings *sc_provider_noise_spawn_settings(void *context, sc_level *level,
                                                          sc_pos pos);
const sc_spawn_list *sc_world_structure_mobs(void *context, sc_level *level, sc_pos pos,
                                             sc_mob_category category);
