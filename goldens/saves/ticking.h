// The changes that time alone makes to a generated block. docs/saves.md lists them.
#pragma once

#include "goldens/saves/readonly_view.h"

enum { SC_TRANSITIONS = 15 };

const char *sc_transition_name(int transition);

// The first by which the block in `generated` could have become the save's, given what the save
// has around it; or -1. Only a full chunk has ever ticked.
int sc_find_transition(sc_readonly_view *save, const sc_chunk *generated, sc_pos pos);
