// Settling which version of the game a session runs in.
#pragma once

#include "corpus/source.h"
#include "replay/session/session.h"

// A version, and what names it, as a phrase for messages. Both are NULL if nothing does.
typedef struct {
    const sc_game *game;
    const char *origin;
} sc_named_game;

// Returns the version that the session's header, its save and the caller name, and fails if any two
// disagree. `save` and `asked` may be NULL. A save of a version that simctl does not simulate names
// none. The packs have their say later, when they are opened.
sc_named_game sc_session_game(const sc_session *session, const sc_source *save, const char *asked,
                              sc_error *error);
