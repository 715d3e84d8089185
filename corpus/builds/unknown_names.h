// Collecting all the blocks, items and entities of a build that simctl or a version does not have,
// so that one message can name them.
//
// Some do not stop the build from loading. What is a mod's gets a stand-in, and a block's unknown
// property is passed over, as the game passes it over. They are listed with the rest.
#pragma once

#include "corpus/builds/build.h"

// The kinds of thing, in the order of the message.
typedef enum {
    SC_UNKNOWN_BLOCK,
    SC_UNKNOWN_ITEM,
    SC_UNKNOWN_ENTITY,
    SC_UNKNOWN_KINDS
} sc_unknown_kind;

// Start from {0}, and set `game`.
typedef struct {
    const sc_game *game;            // NULL to accept what any version has
    GTree *names[SC_UNKNOWN_KINDS]; // each a set, or NULL while it is empty
    sc_error first; // the whole message about the first that stops the build, which may have a hint
} sc_unknown_names;

// Frees the names.
void sc_unknown_names_clear(sc_unknown_names *unknown);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sc_unknown_names, sc_unknown_names_clear)

// Returns the block that a tag spells, without a position. It adds the tag if that is unknown. An
// unknown property stops only a build that `is_strict`.
sc_build_block sc_look_up_block(sc_unknown_names *unknown, sc_build *build, const sc_nbt *tag,
                                bool is_strict);

// Adds what is unknown among the build's entities, and the items in its NBT.
void sc_find_unknown_data(sc_unknown_names *unknown, const sc_build *build);

// Fails with all the names, if any of them stops the build.
bool sc_refuse_unknown(const sc_unknown_names *unknown, sc_error *error);

// Returns a sentence with all the names for a build that loads, or NULL if there are none.
const char *sc_describe_unknown(const sc_unknown_names *unknown, sc_arena *arena);
