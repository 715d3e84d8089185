// What a woodland mansion adds to its templates.
#pragma once

#include "worldgen/structures/template_piece.h"

// Its data is an sc_template_piece.
extern const sc_piece_kind sc_mansion_piece;

// Cobblestone from the ground floor down to the ground.
void sc_underpin_mansion(sc_piece_context *context);
