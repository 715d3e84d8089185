// The changes that time alone can make to a generated block, which are called transitions.
// docs/saves.md lists them.
//
// Nothing is simulated here. Each transition is a loose test of whether ticking could have turned
// one state into the other, given the blocks around it in the save.
#pragma once

#include "goldens/saves/readonly_view.h"

// Transitions are numbered from 0 up to this.
enum { SC_TRANSITIONS = 15 };

// Returns a transition's name, as it is reported.
const char *sc_transition_name(int transition);

// Returns the first transition by which the block at `pos` in `generated` could have become the
// saved one, or -1 if there is none. `save` is a view of the save around that chunk. Only a full
// chunk has ever ticked, so it is -1 for any other.
int sc_find_transition(sc_readonly_view *save, const sc_chunk *generated, sc_pos pos);
