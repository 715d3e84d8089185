// Compounds that may have very many children, such as a save's scores. Setting a child by name
// walks all the others, and these do not.
#pragma once

#include "sim/data/nbt_edit.h"

// Adds a child at the front of a compound that lacks that name, and returns it.
static inline sc_nbt *sc_nbt_add(sc_nbt *compound, const char *name, sc_nbt *child) {
    child->name = name;
    return sc_nbt_prepend(compound, child);
}

// Returns a new table from the name of each child of a compound to that child.
static inline GHashTable *sc_nbt_index(sc_nbt *compound) {
    GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (sc_nbt *child = compound->first; child; child = child->next)
        g_hash_table_insert(index, g_strdup(child->name), child);
    return index;
}

// Returns the child of that name, which is made first if it is missing or has another type.
static inline sc_nbt *sc_nbt_ensure(sc_arena *arena, sc_nbt *compound, const char *name,
                                    sc_nbt_type type) {
    sc_nbt *child = sc_nbt_get_to_edit(compound, name, type);
    return child ? child : sc_nbt_set(compound, name, sc_nbt_new(arena, type));
}
