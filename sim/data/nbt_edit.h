// Making and changing NBT trees. Names and texts are not copied, so they must outlive the tree.
#pragma once

#include "sim/data/nbt.h"

// Returns a tag that is empty or zero.
sc_nbt *sc_nbt_new(sc_arena *arena, sc_nbt_type type);

// Returns a number of that type, with the value cut to its width. For a float or a double, `value`
// is its bits.
sc_nbt *sc_nbt_new_integer(sc_arena *arena, sc_nbt_type type, int64_t value);

// Returns a number of any type, converted as Java's casts would.
sc_nbt *sc_nbt_new_number(sc_arena *arena, sc_nbt_type type, double value);

// Returns a string.
sc_nbt *sc_nbt_new_text(sc_arena *arena, const char *text);

// Returns a string of `minecraft:` and the name, which is copied.
sc_nbt *sc_nbt_new_id(sc_arena *arena, const char *short_name);

// Returns an array of bytes, ints or longs with a copy of the values.
sc_nbt *sc_nbt_new_array(sc_arena *arena, sc_nbt_type type, const int64_t *values, size_t count);

// These two do as sc_nbt_child and sc_nbt_get do, in a tree that the caller may change.
sc_nbt *sc_nbt_child_to_edit(sc_nbt *compound, const char *name);
sc_nbt *sc_nbt_get_to_edit(sc_nbt *compound, const char *name, sc_nbt_type type);

// These add a child, which must not be in another tree, and return it. sc_nbt_set replaces any
// child of that name. Appending walks the list, so a long one is better built backward.
sc_nbt *sc_nbt_set(sc_nbt *compound, const char *name, sc_nbt *child);
sc_nbt *sc_nbt_append(sc_nbt *list, sc_nbt *child);
sc_nbt *sc_nbt_prepend(sc_nbt *list, sc_nbt *child);

// Takes one of its children out of a list or a compound. A NULL child changes nothing.
void sc_nbt_remove(sc_nbt *parent, const sc_nbt *child);

// Copies the children of `from` into `into`. Compounds merge at every depth, and anything else is
// replaced.
void sc_nbt_merge(sc_arena *arena, sc_nbt *into, const sc_nbt *from);

// Returns whether two trees, which may be NULL, have the same content. The order of keys is
// ignored.
bool sc_nbt_equal(const sc_nbt *a, const sc_nbt *b);

// Returns whether `actual` has all that `wanted` has, as commands test it: a compound may have more
// keys, and a list more elements, in any order.
bool sc_nbt_contains(const sc_nbt *actual, const sc_nbt *wanted);
