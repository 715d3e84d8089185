// What a moved session did, told in the coordinates that it was written in.
#pragma once

#include "goldens/report.h"
#include "goldens/sweep/move.h"
#include "replay/runner.h"

typedef struct {
    int32_t tick;
    const char *dimension;
    sc_pos pos;
    const char *subject; // "blocks", or "items" for a container at the end
    const char *from, *to;
} sc_happening;

typedef struct {
    SC_LIST(sc_happening) happenings; // by tick, then by place
    SC_LIST(int) unmet_lines;         // of the session as written
    const char *gap;                  // what would have acted, had simctl a rule for it
    sc_hash whole, ending;
    sc_arena arena;
} sc_behaviour;

// `run_path` is what the moved session's replay wrote.
sc_behaviour *sc_behaviour_of(sc_move move, const sc_replay_result *result, const char *run_path,
                              sc_error *error);
void sc_behaviour_free(sc_behaviour *behaviour);

// False if only their expectations differ.
bool sc_behaviours_part(const sc_behaviour *expected, const sc_behaviour *actual,
                        sc_difference *where);
