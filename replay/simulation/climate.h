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

// Returns whether a block is in a piece of one of those structures.
bool sc_provider_is_in_structure(void *context, sc_level *level, const GPtrArray *ids, sc_pos pos);

// Does as sc_locate_structure does. The void and a flat world have no structures.
bool sc_provider_locate_structure(void *context, sc_level *level, const GPtrArray *ids,
                                  int32_t radius, const sc_positions *skipped, sc_pos *pos);
