// The same session somewhere else: turned about the block at the origin, and then shifted.
#pragma once

#include "goldens/editable_session.h"
#include "sim/world/rotation.h"

typedef struct {
    sc_pos offset;
    int quarters; // clockwise
} sc_move;

sc_pos sc_unmove_pos(sc_move move, sc_pos pos);

// Fails as unsupported, naming the line, on whatever it cannot move faithfully.
bool sc_move_script(sc_editable_session *script, sc_move move, sc_error *error);
