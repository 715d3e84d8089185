// What the declarative rows of steps.h do.
#include "sim/data/upgrades/steps.h"

#include "sim/data/identifier.h"
#include "sim/data/item_components.h"

static bool id_matches(const char *id, size_t id_length, const char *word, size_t length) {
    bool is_suffix = word[0] == '*', is_prefix = word[length - 1] == '*';
    if (!is_suffix && !is_prefix)
        return id_length == length && memcmp(id, word, length) == 0;
    length--;
    // A mod's id may end as a vanilla one does.
    if (id_length < length || memchr(id, ':', id_length))
        return false;
    return memcmp(is_suffix ? id + id_length - length : id, word + is_suffix, length) == 0;
}

bool sc_id_is_among(const char *id, const char *ids) {
    if (!ids || !id)
        return !ids;
    id = sc_short_name(id);
    size_t id_length = strlen(id);
    while (*ids) {
        size_t length = strcspn(ids, " ");
        if (length && id_matches(id, id_length, ids, length))
            return true;
        ids += length + (ids[length] == ' ');
    }
    return false;
}

void sc_apply_new_id(sc_upgrade *upgrade, sc_nbt *tag, const sc_upgrade_step *step) {
    sc_replace_value(tag, sc_nbt_new_id(upgrade->arena, step->first));
}

void sc_apply_new_id_part(sc_upgrade *upgrade, sc_nbt *tag, const sc_upgrade_step *step) {
    g_autoptr(GString) name = g_string_new(sc_short_name(tag->text));
    g_string_replace(name, step->first, step->second, 1);
    sc_replace_value(tag, sc_nbt_new_id(upgrade->arena, name->str));
}

void sc_apply_omit_defaults(sc_upgrade *upgrade, sc_nbt *tag, const sc_upgrade_step *step) {
    SC_NBT_EACH (usual, sc_constant_tag(upgrade, step->first)) {
        if (sc_reads_as(sc_nbt_child(tag, usual->name), usual))
            sc_take_key(tag, usual->name);
    }
}

void sc_apply_rename_key(sc_upgrade *upgrade, sc_nbt *tag, const sc_upgrade_step *step) {
    sc_rename_key(tag, step->first, step->second);
}

void sc_apply_remove_key(sc_upgrade *upgrade, sc_nbt *tag, const sc_upgrade_step *step) {
    g_auto(GStrv) keys = g_strsplit(step->first, " ", -1);
    for (char **key = keys; *key; key++)
        sc_take_key(tag, *key);
}

void sc_apply_default(sc_upgrade *upgrade, sc_nbt *tag, const sc_upgrade_step *step) {
    if (!sc_nbt_child(tag, step->first))
        sc_put_key(tag, step->first, sc_constant_tag(upgrade, step->second));
}

// Returns the compound that holds a path's last key, and moves `path` on to that key.
static sc_nbt *holder_of(sc_upgrade *upgrade, sc_nbt *tag, const char **path, bool makes) {
    for (const char *dot; tag && (dot = strchr(*path, '.')); *path = dot + 1) {
        sc_nbt *next = sc_follow_first_key(tag, *path);
        if (makes && !(next && next->type == SC_NBT_COMPOUND))
            next = sc_ensure_key(upgrade, tag,
                                 sc_upgrade_format(upgrade, "%.*s", (int)(dot - *path), *path),
                                 SC_NBT_COMPOUND);
        tag = next;
    }
    return tag;
}

void sc_apply_move(sc_upgrade *upgrade, sc_nbt *tag, const sc_upgrade_step *step) {
    const char *old_key = step->first, *new_key = step->second;
    sc_nbt *holder = holder_of(upgrade, tag, &old_key, false);
    sc_nbt *moved = sc_take_key(holder, old_key);
    if (!moved)
        return;
    holder = holder_of(upgrade, tag, &new_key, true);
    sc_put_key(holder, new_key, moved);
}

void sc_apply_retype(sc_upgrade *upgrade, sc_nbt *tag, const sc_upgrade_step *step) {
    sc_retype_number(upgrade, tag, step->new_type);
}

void sc_apply_rename_value(sc_upgrade *upgrade, sc_nbt *tag, const sc_upgrade_step *step) {
    if (strcmp(sc_short_name(tag->text), sc_short_name(step->first)) == 0)
        tag->text = step->second;
}
