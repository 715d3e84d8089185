#include "sim/level/living/attributes.h"

#include "sim/data/identifier.h"

// The most modifiers that an entity may have. NBT with more is cut short.
enum { MAX_MODIFIERS = 1024 };

typedef struct {
    sc_attribute_modifier modifier;
    char *owned_id; // the same as `modifier.id`
    uint32_t hash;  // that of its id, as the game's hash map mixes it
} held_modifier;

typedef struct sc_attribute_map {
    double bases[SC_ATTRIBUTE_COUNT], values[SC_ATTRIBUTE_COUNT];
    uint64_t touched; // a bit for each attribute that was set or modified, and so is saved
    // The game saves attributes in the order of a hash table. If they came from a save in another
    // order than ours, this keeps it, with those that were touched later at its end.
    uint8_t order[SC_ATTRIBUTE_COUNT], ordered_count;
    SC_LIST(held_modifier) modifiers; // in the order in which they were added
} sc_attribute_map;

const char *const sc_operation_names[] = {"add_value", "add_multiplied_base",
                                          "add_multiplied_total"};

int sc_attribute_find(const char *name) {
    for (int i = 0; i < SC_ATTRIBUTE_COUNT; i++)
        if (sc_names_vanilla(name, sc_attributes[i].name))
            return i;
    return -1;
}

bool sc_has_attribute(const sc_entity *entity, sc_attribute attribute) {
    return entity->living && sc_entity_attributes[entity->type].present >> attribute & 1;
}

double sc_attribute_value(const sc_entity *entity, sc_attribute attribute) {
    return entity->living ? entity->living->attributes->values[attribute]
                          : sc_attributes[attribute].usual;
}

double sc_attribute_base(const sc_entity *entity, sc_attribute attribute) {
    return entity->living ? entity->living->attributes->bases[attribute]
                          : sc_attributes[attribute].usual;
}

static uint32_t mixed_hash(const char *id) {
    const char *colon = strchr(id, ':');
    g_autofree char *space = g_strndup(id, (size_t)(colon - id));
    uint32_t hash =
        (31 * (uint32_t)sc_string_hash(space) + (uint32_t)sc_string_hash(colon + 1)) * 0x9E3779B9U;
    return hash ^ hash >> 16;
}

// Lists the amounts of one operation's modifiers, and returns how many there are. The game keeps
// them in a hash table with linear probing, which it reads from the end, and the order decides the
// last bit of the sum.
static size_t list_amounts(const sc_attribute_map *map, sc_attribute attribute,
                           sc_modifier_operation operation, double *amounts) {
    const held_modifier *table[2 * MAX_MODIFIERS];
    size_t size = 32, count = 0;
    for (size_t i = 0; i < map->modifiers.count; i++)
        count += map->modifiers.items[i].modifier.attribute == attribute &&
                 map->modifiers.items[i].modifier.operation == operation;
    while (count > size * 3 / 4)
        size *= 2;
    for (size_t slot = 0; slot < size; slot++)
        table[slot] = NULL;
    for (size_t i = 0; i < map->modifiers.count; i++) {
        const held_modifier *held = &map->modifiers.items[i];
        if (held->modifier.attribute != attribute || held->modifier.operation != operation)
            continue;
        size_t slot = held->hash & (size - 1);
        while (table[slot])
            slot = (slot + 1) & (size - 1);
        table[slot] = held;
    }
    count = 0;
    for (size_t slot = size; slot-- > 0;)
        if (table[slot])
            amounts[count++] = table[slot]->modifier.amount;
    return count;
}

static void touch(sc_attribute_map *map, sc_attribute attribute) {
    if (map->ordered_count > 0 && !(map->touched >> attribute & 1))
        map->order[map->ordered_count++] = (uint8_t)attribute;
    map->touched |= UINT64_C(1) << attribute;
}

static void recompute(sc_attribute_map *map, sc_attribute attribute) {
    double amounts[MAX_MODIFIERS], base = map->bases[attribute];
    size_t count = list_amounts(map, attribute, SC_ADD_VALUE, amounts);
    for (size_t i = 0; i < count; i++)
        base += amounts[i];
    double value = base;
    count = list_amounts(map, attribute, SC_ADD_MULTIPLIED_BASE, amounts);
    for (size_t i = 0; i < count; i++)
        value += base * amounts[i];
    count = list_amounts(map, attribute, SC_ADD_MULTIPLIED_TOTAL, amounts);
    for (size_t i = 0; i < count; i++)
        value *= 1 + amounts[i];
    const sc_attribute_info *info = &sc_attributes[attribute];
    map->values[attribute] = isnan(value) ? info->min : sc_clamp(value, info->min, info->max);
    touch(map, attribute);
}

void sc_set_attribute_base(sc_entity *entity, sc_attribute attribute, double base) {
    if (!sc_has_attribute(entity, attribute))
        return;
    entity->living->attributes->bases[attribute] = base;
    recompute(entity->living->attributes, attribute);
}

// Returns the index of a modifier, or the number of modifiers if there is none of that id.
static size_t index_of(const sc_attribute_map *map, sc_attribute attribute, const char *id) {
    size_t i = 0;
    while (i < map->modifiers.count &&
           (map->modifiers.items[i].modifier.attribute != attribute ||
            strcmp(sc_short_name(map->modifiers.items[i].modifier.id), sc_short_name(id)) != 0))
        i++;
    return i;
}

const sc_attribute_modifier *sc_modifier_of(const sc_entity *entity, sc_attribute attribute,
                                            const char *id) {
    if (!entity->living)
        return NULL;
    const sc_attribute_map *map = entity->living->attributes;
    size_t index = index_of(map, attribute, id);
    return index < map->modifiers.count ? &map->modifiers.items[index].modifier : NULL;
}

static void remove_at(sc_attribute_map *map, size_t index) {
    g_free(map->modifiers.items[index].owned_id);
    SC_REMOVE(map->modifiers, index);
}

void sc_remove_modifier(sc_entity *entity, sc_attribute attribute, const char *id) {
    if (!sc_has_attribute(entity, attribute))
        return;
    sc_attribute_map *map = entity->living->attributes;
    size_t index = index_of(map, attribute, id);
    touch(map, attribute);
    if (index < map->modifiers.count) {
        remove_at(map, index);
        recompute(map, attribute);
    }
}

void sc_add_modifier(sc_entity *entity, sc_attribute_modifier modifier) {
    if (!sc_has_attribute(entity, modifier.attribute))
        return;
    sc_attribute_map *map = entity->living->attributes;
    char *id = sc_identifier(modifier.id);
    modifier.id = id;
    sc_remove_modifier(entity, modifier.attribute, id);
    if (map->modifiers.count == MAX_MODIFIERS) {
        sc_note_unsupported(entity->level, sc_pos_at(entity->pos),
                            "more than %d attribute modifiers on an entity", MAX_MODIFIERS);
        g_free(id);
        return;
    }
    SC_PUSH(map->modifiers, (held_modifier){modifier, id, mixed_hash(id)});
    recompute(map, modifier.attribute);
}

void sc_start_attributes(sc_entity *entity) {
    sc_attribute_map *map = g_new0(sc_attribute_map, 1);
    memcpy(map->bases, sc_entity_attributes[entity->type].bases, sizeof map->bases);
    for (int i = 0; i < SC_ATTRIBUTE_COUNT; i++)
        map->values[i] = sc_clamp(map->bases[i], sc_attributes[i].min, sc_attributes[i].max);
    entity->living->attributes = map;
}

void sc_free_attributes(sc_living *living) {
    sc_attribute_map *map = living->attributes;
    if (!map)
        return;
    for (size_t i = 0; i < map->modifiers.count; i++)
        g_free(map->modifiers.items[i].owned_id);
    SC_LIST_FREE(map->modifiers);
    g_free(map);
}

bool sc_modifier_from_nbt(const sc_nbt *tag, int attribute, sc_attribute_modifier *modifier) {
    int operation = sc_find_name(sc_nbt_text(tag, "operation", ""), sc_operation_names,
                                 G_N_ELEMENTS(sc_operation_names));
    const char *id = sc_nbt_text(tag, "id", NULL);
    if (attribute < 0 || operation < 0 || !id)
        return false;
    *modifier = (sc_attribute_modifier){.attribute = (sc_attribute)attribute,
                                        .id = id,
                                        .amount = sc_nbt_real(tag, "amount", 0),
                                        .operation = (sc_modifier_operation)operation};
    return true;
}

static void read_modifiers(sc_entity *entity, int attribute, const sc_nbt *list) {
    SC_NBT_EACH (tag, list) {
        sc_attribute_modifier modifier;
        if (sc_modifier_from_nbt(tag, attribute, &modifier)) {
            modifier.is_saved = !sc_nbt_child(tag, "simctl:transient");
            sc_add_modifier(entity, modifier);
        }
    }
}

static sc_nbt *attribute_to_nbt(const sc_codec *codec, const sc_attribute_map *map,
                                sc_attribute attribute) {
    sc_arena *arena = codec->arena;
    sc_nbt *tag = sc_nbt_new(arena, SC_NBT_COMPOUND), *list = sc_nbt_new(arena, SC_NBT_LIST);
    sc_nbt_set(tag, "id", sc_nbt_new_id(arena, sc_attributes[attribute].name));
    sc_nbt_set(tag, "base", sc_nbt_new_number(arena, SC_NBT_DOUBLE, map->bases[attribute]));
    for (size_t i = map->modifiers.count; i-- > 0;) {
        sc_attribute_modifier each = map->modifiers.items[i].modifier;
        if (each.attribute != attribute || !(each.is_saved || codec->is_snapshot))
            continue;
        sc_nbt *entry = sc_nbt_prepend(list, sc_nbt_new(arena, SC_NBT_COMPOUND));
        sc_nbt_set(entry, "id", sc_nbt_new_text(arena, sc_arena_text(arena, each.id)));
        sc_nbt_set(entry, "amount", sc_nbt_new_number(arena, SC_NBT_DOUBLE, each.amount));
        sc_nbt_set(entry, "operation", sc_nbt_new_text(arena, sc_operation_names[each.operation]));
        if (!each.is_saved)
            sc_nbt_set(entry, "simctl:transient", sc_nbt_new_integer(arena, SC_NBT_BYTE, 1));
    }
    if (list->count)
        sc_nbt_set(tag, "modifiers", list);
    return tag;
}

static void keep_order(sc_attribute_map *map, const sc_nbt *list) {
    uint64_t left = map->touched;
    bool is_sorted = true;
    uint8_t count = 0;
    SC_NBT_EACH (tag, list) {
        int attribute = sc_attribute_find(sc_nbt_text(tag, "id", ""));
        if (attribute < 0 || !(left >> attribute & 1))
            continue;
        is_sorted &= count == 0 || map->order[count - 1] < attribute;
        map->order[count++] = (uint8_t)attribute;
        left &= ~(UINT64_C(1) << attribute);
    }
    SC_EACH_BIT (attribute, left) {
        map->order[count++] = (uint8_t)attribute;
    }
    map->ordered_count = is_sorted ? 0 : count;
}

static void read_attributes(const sc_codec *codec, sc_entity *entity) {
    const sc_nbt *list = sc_field_take(codec, "attributes");
    SC_NBT_EACH (tag, list) {
        int attribute = sc_attribute_find(sc_nbt_text(tag, "id", ""));
        if (attribute >= 0)
            sc_set_attribute_base(entity, (sc_attribute)attribute, sc_nbt_real(tag, "base", 0));
        read_modifiers(entity, attribute, sc_nbt_child(tag, "modifiers"));
    }
    if (codec->is_stored)
        keep_order(entity->living->attributes, list);
}

void sc_attribute_fields(const sc_codec *codec, sc_entity *entity) {
    if (codec->is_reading) {
        read_attributes(codec, entity);
        return;
    }
    const sc_attribute_map *map = entity->living->attributes;
    sc_nbt *list = sc_nbt_set(codec->tag, "attributes", sc_nbt_new(codec->arena, SC_NBT_LIST));
    for (size_t i = 0; i < map->ordered_count; i++)
        sc_nbt_append(list, attribute_to_nbt(codec, map, (sc_attribute)map->order[i]));
    SC_EACH_BIT (attribute, map->ordered_count > 0 ? 0 : map->touched) {
        sc_nbt_append(list, attribute_to_nbt(codec, map, (sc_attribute)attribute));
    }
}
