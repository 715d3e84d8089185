// The session lines about players: join, leave and player.
#pragma once

#include "replay/session/session.h"

void sc_read_player_line(sc_session *session, const sc_doc *doc, sc_input *input);
