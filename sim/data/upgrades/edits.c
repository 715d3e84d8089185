#include "sim/data/upgrades/edits.h"

#include "sim/data/mixed_lists.h"
#include "sim/data/nbt_tables.h"
#include "sim/data/snbt.h"

static bool is_compound(const sc_nbt *tag) {
    return tag && tag->type == SC_NBT_COMPOUND;
}

static void visit_children(sc_arena *arena, sc_nbt *parent, const char *path,
                           void (*visit)(sc_nbt *found, void *context), void *context) {
    SC_NBT_EACH_TO_EDIT (child, parent) {
        if (parent->type == SC_NBT_LIST)
            sc_replace_value(child, sc_nbt_unwrapped(child));
        sc_visit_path(arena, child, path, visit, context);
    }
    sc_nbt_wrap_if_mixed(arena, parent);
}

void sc_visit_path(sc_arena *arena, sc_nbt *tag, const char *path,
                   void (*visit)(sc_nbt *found, void *context), void *context) {
    if (!tag)
        return;
    if (!*path) {
        visit(tag, context);
        return;
    }
    size_t length = strcspn(path, ".");
    const char *rest = path + length + (path[length] == '.');
    if (*path == '*')
        visit_children(arena, tag, rest, visit, context);
    else
        sc_visit_path(arena, sc_follow_first_key(tag, path), rest, visit, context);
}

sc_nbt *sc_follow_first_key(sc_nbt *tag, const char *path) {
    size_t length = strcspn(path, ".");
    SC_NBT_EACH_TO_EDIT (child, tag) {
        if (child->name[0] == *path && strncmp(child->name, path, length) == 0 &&
            !child->name[length])
            return child;
    }
    return NULL;
}

void sc_remove_elements(sc_nbt *parent, bool (*is_unwanted)(const sc_nbt *child)) {
    if (!sc_nbt_children(parent))
        return;
    for (sc_nbt **link = &parent->first; *link;) {
        if (is_unwanted(*link)) {
            *link = (*link)->next;
            parent->count--;
        } else {
            link = &(*link)->next;
        }
    }
}

sc_nbt *sc_take_key(sc_nbt *compound, const char *key) {
    sc_nbt *child = is_compound(compound) ? sc_nbt_child_to_edit(compound, key) : NULL;
    if (!child)
        return NULL;
    sc_nbt_remove(compound, child);
    child->name = "";
    child->next = NULL;
    return child;
}

sc_nbt *sc_take_typed(sc_nbt *compound, const char *key, sc_nbt_type type) {
    return sc_nbt_get(compound, key, type) ? sc_take_key(compound, key) : NULL;
}

sc_nbt *sc_put_key(sc_nbt *compound, const char *key, sc_nbt *child) {
    return is_compound(compound) && child ? sc_nbt_set(compound, key, child) : NULL;
}

sc_nbt *sc_rename_key(sc_nbt *compound, const char *old_key, const char *new_key) {
    return sc_put_key(compound, new_key, sc_take_key(compound, old_key));
}

sc_nbt *sc_ensure_key(sc_upgrade *upgrade, sc_nbt *compound, const char *key, sc_nbt_type type) {
    return is_compound(compound) ? sc_nbt_ensure(upgrade->arena, compound, key, type) : NULL;
}

void sc_put_integer(sc_upgrade *upgrade, sc_nbt *compound, const char *key, sc_nbt_type type,
                    int64_t value) {
    sc_put_key(compound, key, sc_nbt_new_integer(upgrade->arena, type, value));
}

void sc_put_string(sc_upgrade *upgrade, sc_nbt *compound, const char *key, const char *text) {
    if (text)
        sc_put_key(compound, key, sc_nbt_new_text(upgrade->arena, text));
}

void sc_replace_value(sc_nbt *tag, const sc_nbt *with) {
    if (!tag || !with)
        return;
    sc_nbt value = *with;
    value.name = tag->name;
    value.next = tag->next;
    *tag = value;
}

void sc_wrap_value(sc_upgrade *upgrade, sc_nbt *tag, const char *key) {
    if (!tag)
        return;
    sc_nbt *wrapper = sc_nbt_new(upgrade->arena, SC_NBT_COMPOUND);
    sc_nbt_set(wrapper, key, sc_arena_copy(upgrade->arena, tag, sizeof *tag));
    sc_replace_value(tag, wrapper);
}

void sc_retype_number(sc_upgrade *upgrade, sc_nbt *tag, sc_nbt_type type) {
    if (!sc_nbt_is_number(tag) || tag->type == type)
        return;
    sc_replace_value(tag, tag->type <= SC_NBT_LONG && type <= SC_NBT_LONG
                              ? sc_nbt_new_integer(upgrade->arena, type, tag->integer)
                              : sc_nbt_new_number(upgrade->arena, type, sc_nbt_number(tag)));
}

void sc_add_namespace(sc_upgrade *upgrade, sc_nbt *tag) {
    if (tag && tag->type == SC_NBT_STRING && *tag->text && *tag->text != '#' &&
        !strchr(tag->text, ':'))
        sc_replace_value(tag, sc_nbt_new_id(upgrade->arena, tag->text));
}

sc_nbt *sc_parse_tag(sc_upgrade *upgrade, const char *snbt) {
    sc_nbt *tag = snbt ? sc_snbt_read(upgrade->arena, &snbt, &(sc_error){0}) : NULL;
    return tag && !snbt[strspn(snbt, " \t\r\n")] ? tag : NULL;
}

sc_nbt *sc_constant_tag(sc_upgrade *upgrade, const char *snbt) {
    sc_nbt *tag = sc_parse_tag(upgrade, snbt);
    g_assert(tag);
    return tag;
}

const char *sc_upgrade_format(sc_upgrade *upgrade, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return sc_arena_text(upgrade->arena, text);
}

sc_nbt *sc_uuid_of_halves(sc_upgrade *upgrade, int64_t most, int64_t least) {
    int64_t parts[] = {most >> 32, most, least >> 32, least};
    return sc_nbt_new_array(upgrade->arena, SC_NBT_INT_ARRAY, parts, 4);
}

sc_nbt *sc_take_uuid_halves(sc_upgrade *upgrade, sc_nbt *compound, const char *most,
                            const char *least) {
    if (!sc_nbt_is_number(sc_nbt_child(compound, most)) ||
        !sc_nbt_is_number(sc_nbt_child(compound, least)))
        return NULL;
    sc_nbt *uuid = sc_uuid_of_halves(upgrade, sc_nbt_integer(compound, most, 0),
                                     sc_nbt_integer(compound, least, 0));
    sc_take_key(compound, most);
    sc_take_key(compound, least);
    return uuid;
}

// As in Java, each of the five groups may lack its leading zeros.
sc_nbt *sc_take_uuid_text(sc_upgrade *upgrade, sc_nbt *compound, const char *key) {
    static const int group_bits[] = {32, 16, 16, 16, 48};
    g_auto(GStrv) groups = g_strsplit(sc_nbt_text(compound, key, ""), "-", 6);
    if (g_strv_length(groups) != G_N_ELEMENTS(group_bits))
        return NULL;
    uint64_t halves[2] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(group_bits); i++) {
        guint64 value;
        if (!g_ascii_string_to_unsigned(groups[i], 16, 0, (1ULL << group_bits[i]) - 1, &value,
                                        NULL))
            return NULL;
        halves[i / 3] = halves[i / 3] << group_bits[i] | value;
    }
    sc_take_key(compound, key);
    return sc_uuid_of_halves(upgrade, (int64_t)halves[0], (int64_t)halves[1]);
}

sc_nbt *sc_take_position(sc_upgrade *upgrade, sc_nbt *compound, const char *x, const char *y,
                         const char *z) {
    const char *keys[] = {x, y, z};
    int64_t values[3];
    for (int axis = 0; axis < 3; axis++)
        if (!sc_nbt_is_number(sc_nbt_child(compound, keys[axis])))
            return NULL;
    for (int axis = 0; axis < 3; axis++) {
        sc_nbt *number = sc_take_key(compound, keys[axis]);
        sc_retype_number(upgrade, number, SC_NBT_INT);
        values[axis] = number->integer;
    }
    return sc_nbt_new_array(upgrade->arena, SC_NBT_INT_ARRAY, values, 3);
}

void sc_position_to_array(sc_upgrade *upgrade, sc_nbt *tag) {
    sc_replace_value(tag, sc_take_position(upgrade, tag, "X", "Y", "Z"));
}

void sc_stamp_data_version(sc_upgrade *upgrade, sc_nbt *tag) {
    sc_put_integer(upgrade, tag, "DataVersion", SC_NBT_INT, upgrade->game->data_version);
}
