// What spawners and trial spawners share: the game's SpawnData, which is a compound with an
// `entity`, and optionally `custom_spawn_rules` and `equipment`.
#pragma once

#include "sim/level/mob_spawning.h"

// Draws the `data` of one of a list's entries by their weights. With no weights it makes no draw,
// and returns NULL.
const sc_nbt *sc_pick_weighted(const sc_nbt *entries, sc_random *random);

// Returns a new list whose one entry is a copy of `data`, with a weight of 1.
sc_nbt *sc_single_weighted(sc_arena *arena, const sc_nbt *data);

// Returns new spawn data for a copy of that entity's NBT, or for no entity if that is NULL.
sc_nbt *sc_new_spawn_data(sc_arena *arena, const sc_nbt *entity);

// Returns the type of its entity, or -1 if it has none that a spawner can make.
int sc_spawn_data_type(const sc_nbt *data);

// Chooses where its entity is tried: at its own `Pos`, or else at random within `range` of the
// spawner. Returns false if there is no room there.
bool sc_choose_spawn_pos(sc_level *level, const sc_nbt *data, sc_pos spawner, int32_t range,
                         sc_vec *at);

// Returns whether the light at a block is within the limits of its `custom_spawn_rules`.
bool sc_meets_custom_rules(sc_level *level, const sc_nbt *data, sc_pos pos);

// Makes a mob's rolls, unless its data has more than an id, and gives it the data's equipment.
void sc_prepare_spawned_mob(sc_level *level, const sc_nbt *data, sc_entity *mob,
                            sc_spawn_reason reason);
