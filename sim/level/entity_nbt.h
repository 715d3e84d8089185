// Entities to and from NBT, with their passengers.
#pragma once

#include "sim/level/entity_states.h"

// Says how sc_entity_load brings an entity into the level.
typedef struct {
    const sc_vec *pos;          // overrides the tag's position, unless NULL
    const sc_live_chunk *chunk; // the chunk that it must lie in, unless NULL
    bool from_snapshot;
    bool is_stored;     // as in sc_codec
    bool may_be_player; // otherwise only a snapshot may hold a player
} sc_entity_load_options;

// Spawns the entity that the tag describes, with its passengers. If the tag cannot become an
// entity, as for a type that the game lacks, it fails the level and returns NULL.
sc_entity *sc_entity_load(sc_level *level, const sc_nbt *tag,
                          const sc_entity_load_options *options);

// Reads new data into an existing entity, which keeps its UUID and its passengers.
void sc_entity_reload(sc_level *level, sc_entity *entity, const sc_nbt *tag, bool from_snapshot);

// Returns its NBT, made in `arena`. A snapshot also holds the state that the game loses in a save.
sc_nbt *sc_entity_save(sc_level *level, sc_entity *entity, sc_arena *arena, bool for_snapshot);

// Takes the players out of a saved entity's passengers, and out of theirs. Returns how many there
// were. The game saves a vehicle that has exactly one with that player, and not with its chunk.
int32_t sc_remove_saved_players(sc_nbt *entity);

// Moves an entity and its passengers to another level as the game does, by saving it, removing it
// and loading a copy. Returns the copy.
sc_entity *sc_entity_transfer(sc_entity *entity, sc_level *to, sc_vec pos);

// Returns whether the entity has this scoreboard tag, as the tag command gives them.
bool sc_has_tag(const sc_entity *entity, const char *tag);

// Returns the id of its type without `minecraft:`. For a stand-in, that is the true type.
const char *sc_entity_type_name(const sc_entity *entity);
