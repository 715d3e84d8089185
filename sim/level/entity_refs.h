// A reference to an entity that lasts through saves and portals (the game's EntityReference). It is
// a UUID, with the handle of the entity that had it when it was last asked for.
#pragma once

#include "sim/level/entities.h"

// A reference. One that is all zero refers to nothing.
typedef struct {
    int32_t uuid[SC_UUID_PARTS];
    sc_entity_handle handle;
    bool is_set;
} sc_entity_ref;

// Returns a reference to an entity, which may be NULL.
sc_entity_ref sc_ref_to(const sc_entity *entity);

// Returns the entity, in whichever level it is, or NULL if it is not loaded.
sc_entity *sc_entity_of_ref(const sc_server *server, sc_entity_ref *ref);

// Does the same, but finds only an entity of that level.
static inline sc_entity *sc_referred_entity(const sc_level *level, sc_entity_ref *ref) {
    sc_entity *entity = sc_entity_of_ref(level->server, ref);
    return entity && entity->level == level ? entity : NULL;
}

// Returns whether the reference is to that entity.
static inline bool sc_ref_is_to(const sc_entity_ref *ref, const sc_entity *entity) {
    return ref->is_set && memcmp(ref->uuid, entity->uuid, sizeof ref->uuid) == 0;
}

// Reads or writes a reference as a UUID. An absent one refers to nothing.
void sc_field_entity_ref(const sc_codec *codec, const char *name, sc_entity_ref *ref);
