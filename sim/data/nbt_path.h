// NBT paths, which commands and loot tables use to name tags within a tree.
#pragma once

#include "sim/data/nbt_edit.h"

// A tag that an NBT path matched, as one link of the list of all its matches.
typedef struct sc_nbt_path_match {
    sc_nbt *parent, *tag; // `parent` is the list or compound around `tag`, or NULL for the root
    struct sc_nbt_path_match *next;
} sc_nbt_path_match;

// Returns the tags that an NBT path matches, or NULL for none. With a NULL `root` it only checks
// the path. Unless `create_as` is SC_NBT_END, keys that are missing on the way are created, and the
// last of them gets that type.
sc_nbt_path_match *sc_follow_nbt_path(sc_arena *arena, const char *text, sc_nbt *root,
                                      sc_nbt_type create_as, sc_error *error);

// Sets each match to a copy of the value. It fails as unsupported if that would replace the root or
// mix the types of a list.
bool sc_set_nbt_path_matches(sc_arena *arena, const sc_nbt_path_match *matches, const sc_nbt *value,
                             sc_error *error);
