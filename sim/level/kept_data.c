#include "sim/level/kept_data.h"

sc_kept_data sc_entity_data(sc_entity *entity) {
    if (!entity->rest)
        entity->rest = sc_nbt_new(&entity->arena, SC_NBT_COMPOUND);
    if (entity->live_chunk)
        sc_mark_chunk_dirty(entity->level, entity->live_chunk);
    return (sc_kept_data){&entity->arena, entity->rest};
}

sc_kept_data sc_block_data(sc_block_entity *entity) {
    if (!entity->rest)
        entity->rest = sc_nbt_new(&entity->arena, SC_NBT_COMPOUND);
    return (sc_kept_data){&entity->arena, entity->rest};
}

void sc_block_data_changed(sc_level *level, sc_block_entity *entity) {
    sc_arena old = entity->arena;
    entity->arena = (sc_arena){0};
    entity->rest = sc_nbt_copy(&entity->arena, entity->rest);
    sc_arena_free(&old);
    sc_block_entity_revise(level, entity);
    if (!entity->is_removed)
        sc_mark_chunk_dirty(level, entity->live_chunk);
}

sc_kept_data sc_kept_child(sc_kept_data data, const char *name) {
    sc_nbt *child = sc_nbt_get_to_edit(data.tag, name, SC_NBT_COMPOUND);
    if (!child)
        child = sc_nbt_set(data.tag, name, sc_nbt_new(data.arena, SC_NBT_COMPOUND));
    return (sc_kept_data){data.arena, child};
}

// A field that is there is changed in place, so that a counter does not use up the arena.
void sc_keep_integer(sc_kept_data data, const char *name, sc_nbt_type type, int64_t value) {
    sc_nbt *field = sc_nbt_get_to_edit(data.tag, name, type);
    if (field)
        field->integer = value;
    else
        sc_nbt_set(data.tag, name, sc_nbt_new_integer(data.arena, type, value));
}

void sc_keep_text(sc_kept_data data, const char *name, const char *text) {
    sc_nbt_set(data.tag, name, sc_nbt_new_text(data.arena, sc_arena_text(data.arena, text)));
}

void sc_keep_id(sc_kept_data data, const char *name, const char *short_name) {
    sc_nbt_set(data.tag, name, sc_nbt_new_id(data.arena, short_name));
}

void sc_keep_pos(sc_kept_data data, const char *name, sc_pos pos) {
    const int64_t parts[] = {pos.x, pos.y, pos.z};
    sc_nbt_set(data.tag, name, sc_nbt_new_array(data.arena, SC_NBT_INT_ARRAY, parts, 3));
}

static sc_nbt *new_uuid(sc_arena *arena, const int32_t *uuid) {
    const int64_t parts[] = {uuid[0], uuid[1], uuid[2], uuid[3]};
    return sc_nbt_new_array(arena, SC_NBT_INT_ARRAY, parts, SC_UUID_PARTS);
}

void sc_keep_uuid_of(sc_kept_data data, const char *name, const sc_entity *entity) {
    sc_nbt_set(data.tag, name, new_uuid(data.arena, entity->uuid));
}

void sc_keep_copy(sc_kept_data data, const char *name, const sc_nbt *value) {
    const sc_nbt *old = sc_nbt_child(data.tag, name);
    if (!value)
        sc_nbt_remove(data.tag, old);
    else if (!sc_nbt_equal(old, value))
        sc_nbt_set(data.tag, name, sc_nbt_copy(data.arena, value));
}

void sc_keep_unless_zero(sc_kept_data data, const char *name, sc_nbt_type type, int64_t value) {
    if (value)
        sc_keep_integer(data, name, type, value);
    else
        sc_keep_copy(data, name, NULL);
}

double sc_kept_number(const sc_nbt *compound, const char *name, double absent) {
    const sc_nbt *field = sc_nbt_child(compound, name);
    return sc_nbt_is_number(field) ? sc_nbt_number(field) : absent;
}

bool sc_kept_pos(const sc_nbt *compound, const char *name, sc_pos *pos) {
    sc_vec at;
    if (!sc_nbt_numbers(sc_nbt_child(compound, name), at.at, 3))
        return false;
    for (int axis = 0; axis < 3; axis++)
        if (!(fabs(at.at[axis]) <= SC_MAX_BLOCK_COORDINATE))
            return false;
    *pos = sc_pos_at(at);
    return true;
}

int32_t sc_kept_count(const sc_nbt *compound, const char *name) {
    const sc_nbt *list = sc_nbt_get(compound, name, SC_NBT_LIST);
    return list ? (int32_t)list->count : 0;
}

bool sc_lists_entity(const sc_nbt *list, const sc_entity *entity) {
    SC_NBT_EACH (element, list) {
        int32_t uuid[SC_UUID_PARTS];
        if (sc_read_uuid(element, uuid) && memcmp(uuid, entity->uuid, sizeof uuid) == 0)
            return true;
    }
    return false;
}

bool sc_keep_entity(sc_kept_data data, const char *name, const sc_entity *entity) {
    sc_nbt *list = sc_nbt_get_to_edit(data.tag, name, SC_NBT_LIST);
    if (sc_lists_entity(list, entity))
        return false;
    if (!list || (list->first && list->first->type != SC_NBT_INT_ARRAY))
        list = sc_nbt_set(data.tag, name, sc_nbt_new(data.arena, SC_NBT_LIST));
    sc_nbt_append(list, new_uuid(data.arena, entity->uuid));
    return true;
}

void sc_drop_kept_element(sc_kept_data data, const char *name, const sc_nbt *element) {
    sc_nbt *list = sc_nbt_get_to_edit(data.tag, name, SC_NBT_LIST);
    sc_nbt_remove(list, element);
    if (!list->count)
        sc_nbt_remove(data.tag, list);
}
