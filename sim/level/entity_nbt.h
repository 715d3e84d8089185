// Entities to and from NBT, with their passengers.
#pragma once

#include "sim/level/entity_states.h"

// How an entity comes into the level.
typedef struct {
    const sc_vec *pos;          // in place of its own, or NULL
    const sc_live_chunk *chunk; // that it was saved in, or NULL
    bool from_snapshot;
    bool may_be_player; // as it also may in a snapshot
} sc_arrival;

// NULL if the level has failed over it, as for a type that the game lacks.
sc_entity *sc_entity_load(sc_level *level, const sc_nbt *tag, const sc_arrival *arrival);

// Reads new data into an entity that is there.
void sc_entity_reload(sc_level *level, sc_entity *entity, const sc_nbt *tag, bool from_snapshot);
sc_nbt *sc_entity_save(sc_level *level, sc_entity *entity, sc_arena *arena, bool for_snapshot);

// Takes it, with its passengers, to another level, as the game does: by saving and loading it.
// Returns what it is there.
sc_entity *sc_entity_transfer(sc_entity *entity, sc_level *to, sc_vec pos);
