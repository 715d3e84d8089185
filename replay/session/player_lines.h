// Reading the session lines about players: join, leave and player. See docs/players.md.
#pragma once

#include "replay/session/session.h"

// Reads such a line into `input`, whose kind is already set. The player's input is allocated in the
// session's arena.
void sc_read_player_line(sc_session *session, const sc_doc *doc, sc_input *input);
