// The form in which the game saves a block entity that generation made.
//
// Generation sets only the fields that it cares about, or copies a template's. The game reads those
// into an object and saves that, which adds the fields that were left out and drops a few others.
#pragma once

#include "sim/data/game/game.h"
#include "sim/data/nbt_edit.h"

// Brings a block entity into its saved form in that version. What it adds is kept in `arena`.
void sc_complete_block_entity(const sc_game *game, sc_arena *arena, sc_nbt *entity);

// Tells whether the saved form of this type of block entity is known. It is for each type that the
// game's own features and templates make. Any other keeps the fields that it was given.
bool sc_knows_saved_form(const char *id);
