// Rewriting a session so that the same things happen somewhere else, or facing another way.
#pragma once

#include "goldens/editable_session.h"
#include "sim/world/rotation.h"

// A rotation about the block at the origin, followed by a shift.
typedef struct {
    sc_pos offset;
    int quarters; // quarter turns, clockwise
} sc_session_move;

// Takes a position in the moved session back to the one in the session as written.
sc_pos sc_unmove_pos(sc_session_move move, sc_pos pos);

// Moves every position, block state and direction in a session. It fails as unsupported, naming the
// line, on whatever it cannot move faithfully, and the session is then left partly moved.
bool sc_move_session(sc_editable_session *session, sc_session_move move, sc_error *error);
