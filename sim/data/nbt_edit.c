#include "sim/data/nbt_edit.h"

#include "sim/base/java.h"

sc_nbt *sc_nbt_new(sc_arena *arena, sc_nbt_type type) {
    sc_nbt *tag = SC_ARENA_NEW(arena, sc_nbt, 1);
    tag->type = type;
    tag->name = "";
    return tag;
}

sc_nbt *sc_nbt_new_integer(sc_arena *arena, sc_nbt_type type, int64_t value) {
    sc_nbt *tag = sc_nbt_new(arena, type);
    size_t unused_bits = 64 - 8 * sc_nbt_width(type);
    tag->integer = (int64_t)((uint64_t)value << unused_bits) >> unused_bits;
    return tag;
}

sc_nbt *sc_nbt_new_number(sc_arena *arena, sc_nbt_type type, double value) {
    union {
        float value;
        int32_t bits;
    } narrow = {(float)value};
    union {
        double value;
        int64_t bits;
    } wide = {value};
    switch (type) {
    case SC_NBT_FLOAT: return sc_nbt_new_integer(arena, type, narrow.bits);
    case SC_NBT_DOUBLE: return sc_nbt_new_integer(arena, type, wide.bits);
    case SC_NBT_LONG: return sc_nbt_new_integer(arena, type, sc_to_long(value));
    default: return sc_nbt_new_integer(arena, type, sc_to_int(value));
    }
}

sc_nbt *sc_nbt_new_text(sc_arena *arena, const char *text) {
    sc_nbt *tag = sc_nbt_new(arena, SC_NBT_STRING);
    tag->text = text;
    return tag;
}

sc_nbt *sc_nbt_new_id(sc_arena *arena, const char *short_name) {
    char *text = sc_arena_alloc(arena, sizeof "minecraft:" + strlen(short_name));
    g_stpcpy(g_stpcpy(text, "minecraft:"), short_name);
    return sc_nbt_new_text(arena, text);
}

sc_nbt *sc_nbt_new_array(sc_arena *arena, sc_nbt_type type, const int64_t *values, size_t count) {
    sc_nbt *tag = sc_nbt_new(arena, type);
    size_t width = sc_nbt_width(type);
    uint8_t *bytes = sc_arena_alloc(arena, count * width + 1);
    for (size_t i = 0; i < count; i++)
        sc_store_big_endian(bytes + i * width, (uint64_t)values[i], width);
    tag->bytes = bytes;
    tag->count = (uint32_t)count;
    return tag;
}

sc_nbt *sc_nbt_prepend(sc_nbt *list, sc_nbt *child) {
    child->next = list->first;
    list->count++;
    list->first = child;
    return child;
}

sc_nbt *sc_nbt_append(sc_nbt *list, sc_nbt *child) {
    sc_nbt **link = &list->first;
    while (*link)
        link = &(*link)->next;
    child->next = NULL;
    list->count++;
    *link = child;
    return child;
}

void sc_nbt_remove(sc_nbt *parent, const sc_nbt *child) {
    if (!child)
        return;
    sc_nbt **link = &parent->first;
    while (*link != child)
        link = &(*link)->next;
    *link = child->next;
    parent->count--;
}

sc_nbt *sc_nbt_set(sc_nbt *compound, const char *name, sc_nbt *child) {
    sc_nbt_remove(compound, sc_nbt_child(compound, name));
    child->name = name;
    return sc_nbt_append(compound, child);
}

sc_nbt *sc_nbt_child_to_edit(sc_nbt *compound, const char *name) {
    if (!sc_nbt_children(compound))
        return NULL;
    for (sc_nbt *child = compound->first; child; child = child->next)
        if (child->name[0] == name[0] && strcmp(child->name, name) == 0)
            return child;
    return NULL;
}

sc_nbt *sc_nbt_get_to_edit(sc_nbt *compound, const char *name, sc_nbt_type type) {
    sc_nbt *child = sc_nbt_child_to_edit(compound, name);
    return child && child->type == type ? child : NULL;
}

void sc_nbt_merge(sc_arena *arena, sc_nbt *into, const sc_nbt *from) {
    SC_NBT_EACH (child, from) {
        sc_nbt *old = sc_nbt_get_to_edit(into, child->name, SC_NBT_COMPOUND);
        if (old && child->type == SC_NBT_COMPOUND) {
            sc_nbt_merge(arena, old, child);
        } else {
            sc_nbt *copy = sc_nbt_copy(arena, child);
            sc_nbt_set(into, copy->name, copy);
        }
    }
}

bool sc_nbt_equal(const sc_nbt *a, const sc_nbt *b) {
    if (!a || !b || a->type != b->type)
        return a == b;
    g_autoptr(GString) first = g_string_new("");
    g_autoptr(GString) second = g_string_new("");
    sc_nbt_put_tree(first, NULL, a, NULL);
    sc_nbt_put_tree(second, NULL, b, NULL);
    return g_string_equal(first, second);
}

static bool any_contains(const sc_nbt *list, const sc_nbt *wanted) {
    SC_NBT_EACH (element, list) {
        if (sc_nbt_contains(element, wanted))
            return true;
    }
    return false;
}

bool sc_nbt_contains(const sc_nbt *actual, const sc_nbt *wanted) {
    if (!actual || actual->type != wanted->type)
        return false;
    if (wanted->type != SC_NBT_COMPOUND && !sc_nbt_children(wanted))
        return sc_nbt_equal(actual, wanted);
    SC_NBT_EACH (part, wanted) {
        bool is_found = wanted->type == SC_NBT_LIST
                            ? any_contains(actual, part)
                            : sc_nbt_contains(sc_nbt_child(actual, part->name), part);
        if (!is_found)
            return false;
    }
    return true;
}
