// The scoreboard: objectives, whose score holders are names or entities. Only commands change a
// score, whatever the criterion that a save gives its objective.
#pragma once

#include "sim/command/selector.h"

// The scores that some score holders have in one objective.
typedef struct {
    const char **holders; // in the call's arena
    size_t count;
    const char *objective;
} sc_scores;

// Reads a name or a selector, and then an objective, which must exist if the call is running.
sc_scores sc_read_scores(sc_command_call *call);

// Returns the score, or NULL unless there is exactly one score holder and its score is set.
const sc_nbt *sc_single_score(sc_command_call *call, sc_scores scores);

// Sets every holder's score. It does nothing if the objective has been removed since it was read.
void sc_set_scores(sc_command_call *call, sc_scores scores, int32_t value);
