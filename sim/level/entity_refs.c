#include "sim/level/entity_refs.h"

sc_entity_ref sc_ref_to(const sc_entity *entity) {
    sc_entity_ref ref = {.is_set = entity != NULL};
    if (entity) {
        memcpy(ref.uuid, entity->uuid, sizeof ref.uuid);
        ref.handle = entity->handle;
    }
    return ref;
}

sc_entity *sc_entity_of_ref(const sc_server *server, sc_entity_ref *ref) {
    if (!ref->is_set)
        return NULL;
    sc_entity *known =
        ref->handle.generation ? sc_entity_of_handle(&server->entity_handles, ref->handle) : NULL;
    if (known)
        return known;
    SC_EACH_LEVEL (level, server) {
        for (size_t i = 0; i < level->entities->all.count; i++) {
            sc_entity *entity = level->entities->all.items[i];
            if (!entity->is_removed && sc_ref_is_to(ref, entity)) {
                ref->handle = entity->handle;
                return entity;
            }
        }
    }
    return NULL;
}

void sc_field_entity_ref(const sc_codec *codec, const char *name, sc_entity_ref *ref) {
    if (codec->is_reading) {
        *ref = (sc_entity_ref){0};
        ref->is_set = sc_read_uuid(sc_field_take(codec, name), ref->uuid);
    } else if (ref->is_set) {
        const int64_t parts[] = {ref->uuid[0], ref->uuid[1], ref->uuid[2], ref->uuid[3]};
        sc_nbt_set(codec->tag, name,
                   sc_nbt_new_array(codec->arena, SC_NBT_INT_ARRAY, parts, SC_UUID_PARTS));
    }
}
