// The game's experiments that change its rules. simctl has only the rules without them, so each is
// noted as unsupported where it would have acted.
#pragma once

#include "sim/level/level.h"

// The bits of a server's `experiments`.
enum { SC_REDSTONE_EXPERIMENTS = 1, SC_MINECART_IMPROVEMENTS = 2 };

// Call it when the power of a wire changes, since the experiment has another order of updates.
static inline void sc_note_redstone_experiment(sc_level *level, sc_pos pos) {
    if (level->server->experiments & SC_REDSTONE_EXPERIMENTS)
        sc_note_unsupported(level, pos, "the experiment redstone_experiments");
}

// Call it when a minecart ticks. One that stands still only sits at another height, but one that
// moves could be anywhere along its track.
static inline void sc_note_minecart_experiment(sc_level *level, sc_pos pos, bool is_moving) {
    static const char what[] = "the experiment minecart_improvements";
    if (!(level->server->experiments & SC_MINECART_IMPROVEMENTS))
        return;
    if (is_moving)
        sc_note_unsupported_everywhere(level, pos, what);
    else
        sc_note_unsupported(level, pos, "%s", what);
}
