// What a woodland mansion adds to its templates: chests, mobs and foundations.
//
// Unverified: no capture holds a mansion's blocks. They follow facts from SteelMC.
#pragma once

#include "worldgen/structures/template_piece.h"

// The one kind of piece that a mansion has. Its data is an sc_template_piece.
extern const sc_piece_kind sc_mansion_piece;

// Fills the air and liquid under the ground floor with cobblestone, down to the ground. This is the
// type's `finish`.
void sc_place_mansion_foundation(sc_piece_context *context);
