// The edits that steps are made of. Old data is users' input, so each takes NULL, or a tag of the
// wrong type, and then does nothing or returns NULL. Keys are not copied.
#pragma once

#include "sim/data/upgrades/upgrade.h"

// Visits the children of a list or compound, which may be NULL, to change them. The body may take
// the child out.
#define SC_NBT_EACH_TO_EDIT(child, parent)                                                         \
    for (sc_nbt *child = sc_first_to_edit(parent), *child##_next;                                  \
         (child) && (child##_next = (child)->next, true); (child) = child##_next)

// Does as sc_nbt_children does, in a tree that the caller may change.
static inline sc_nbt *sc_first_to_edit(sc_nbt *parent) {
    return sc_nbt_children(parent) ? parent->first : NULL;
}

// A function that changes one tag in place.
typedef void sc_tag_edit(sc_upgrade *upgrade, sc_nbt *tag);

// Calls a function with each tag at a path, as steps.h describes paths. The function may change the
// type of a list's element.
void sc_visit_path(sc_arena *arena, sc_nbt *tag, const char *path,
                   void (*visit)(sc_nbt *found, void *context), void *context);

// Returns the child that a path's first key names.
sc_nbt *sc_follow_first_key(sc_nbt *tag, const char *path);

// Takes some children out of a list or a compound, in linear time.
void sc_remove_elements(sc_nbt *parent, bool (*is_unwanted)(const sc_nbt *child));

// Takes a child out of a compound, and returns it.
sc_nbt *sc_take_key(sc_nbt *compound, const char *key);

// Does the same if the child has that type, and otherwise leaves it.
sc_nbt *sc_take_typed(sc_nbt *compound, const char *key, sc_nbt_type type);

// Sets a child, which must not be in another tree, and returns it.
sc_nbt *sc_put_key(sc_nbt *compound, const char *key, sc_nbt *child);

// Gives a child another key, in place of any that has it, and returns the child.
sc_nbt *sc_rename_key(sc_nbt *compound, const char *old_key, const char *new_key);

// Returns the child of that key, which is made first if it is missing or has another type.
sc_nbt *sc_ensure_key(sc_upgrade *upgrade, sc_nbt *compound, const char *key, sc_nbt_type type);

// These set a child to a new integer of that type, or to a string that is not copied.
void sc_put_integer(sc_upgrade *upgrade, sc_nbt *compound, const char *key, sc_nbt_type type,
                    int64_t value);
void sc_put_string(sc_upgrade *upgrade, sc_nbt *compound, const char *key, const char *text);

// Gives a tag the type and the value of another, which may be one of its children. It keeps its
// key and its place.
void sc_replace_value(sc_nbt *tag, const sc_nbt *with);

// Moves a tag's value into a new compound in its place, under that key.
void sc_wrap_value(sc_upgrade *upgrade, sc_nbt *tag, const char *key);

// Gives a number another type, as Java's casts would.
void sc_retype_number(sc_upgrade *upgrade, sc_nbt *tag, sc_nbt_type type);

// Gives a string that is an id its namespace, if it has none.
void sc_add_namespace(sc_upgrade *upgrade, sc_nbt *tag);

// Returns the tag that a whole text spells as SNBT, or NULL.
sc_nbt *sc_parse_tag(sc_upgrade *upgrade, const char *snbt);

// Returns the tag that some SNBT of the program's own spells.
sc_nbt *sc_constant_tag(sc_upgrade *upgrade, const char *snbt);

// Returns a formatted text that lasts as long as the upgrade's arena.
const char *sc_upgrade_format(sc_upgrade *upgrade, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Returns the four ints of a UUID.
sc_nbt *sc_uuid_of_halves(sc_upgrade *upgrade, int64_t most, int64_t least);

// Takes out the two halves of a UUID if both are there, and returns its four ints.
sc_nbt *sc_take_uuid_halves(sc_upgrade *upgrade, sc_nbt *compound, const char *most,
                            const char *least);

// Takes out a UUID that is spelt as a string if it is well formed, and returns its four ints.
sc_nbt *sc_take_uuid_text(sc_upgrade *upgrade, sc_nbt *compound, const char *key);

// Takes out three coordinates if all are there, and returns them as an array of ints.
sc_nbt *sc_take_position(sc_upgrade *upgrade, sc_nbt *compound, const char *x, const char *y,
                         const char *z);

// Turns a compound {X, Y, Z} into an array of ints.
void sc_position_to_array(sc_upgrade *upgrade, sc_nbt *tag);

// Sets a compound's DataVersion to that of the upgrade's game.
void sc_stamp_data_version(sc_upgrade *upgrade, sc_nbt *tag);
