// Making and changing NBT trees. Names and texts are not copied, so they must outlast the tree.
#pragma once

#include "sim/data/nbt.h"

sc_nbt *sc_nbt_new(sc_arena *arena, sc_nbt_type type);
sc_nbt *sc_nbt_new_integer(sc_arena *arena, sc_nbt_type type, int64_t value);

// Of any numeric type, by Java's casts.
sc_nbt *sc_nbt_new_number(sc_arena *arena, sc_nbt_type type, double value);
sc_nbt *sc_nbt_new_text(sc_arena *arena, const char *text);

// `minecraft:` and the name.
sc_nbt *sc_nbt_new_id(sc_arena *arena, const char *short_name);
sc_nbt *sc_nbt_new_array(sc_arena *arena, sc_nbt_type type, const int64_t *values, size_t count);

// As sc_nbt_child and sc_nbt_get, for a tree that the caller may change.
sc_nbt *sc_nbt_child_to_edit(sc_nbt *compound, const char *name);
sc_nbt *sc_nbt_get_to_edit(sc_nbt *compound, const char *name, sc_nbt_type type);

// Each returns the child, which must not be in another tree. Appending walks the list, so a long
// one is better built backward.
sc_nbt *sc_nbt_set(sc_nbt *compound, const char *name, sc_nbt *child);
sc_nbt *sc_nbt_append(sc_nbt *list, sc_nbt *child);
sc_nbt *sc_nbt_prepend(sc_nbt *list, sc_nbt *child);

// `child` may be NULL.
void sc_nbt_remove(sc_nbt *parent, const sc_nbt *child);

// Compounds merge at every depth; anything else is replaced.
void sc_nbt_merge(sc_arena *arena, sc_nbt *into, const sc_nbt *from);

bool sc_nbt_equal(const sc_nbt *a, const sc_nbt *b);

// Whether `actual` has all that `wanted` has, as commands test it.
bool sc_nbt_contains(const sc_nbt *actual, const sc_nbt *wanted);
