// Spawners, as spawner minecarts and spawn eggs see them.
#pragma once

#include "sim/level/block_entities.h"

// Runs a tick of the spawner in a minecart, whose state is all in the minecart's NBT.
void sc_tick_spawner_minecart(sc_level *level, sc_entity *minecart);

// These make a spawner or a trial spawner spawn the entity that the NBT describes.
void sc_set_spawner_entity(sc_level *level, sc_block_entity *block_entity, const sc_nbt *entity);
void sc_set_trial_spawner_entity(sc_level *level, sc_block_entity *spawner, const sc_nbt *entity);
