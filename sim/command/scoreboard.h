// Scores of the `dummy` kind, held by names and by entities.
#pragma once

#include "sim/command/selector.h"

// Some holders, and one objective.
typedef struct {
    const char **holders; // in the call's arena
    size_t count;
    const char *objective;
} sc_scores;

sc_scores sc_read_scores(sc_call *call);

// NULL unless there is one holder, and it has a score.
const sc_nbt *sc_only_score(sc_call *call, sc_scores scores);
void sc_set_scores(sc_call *call, sc_scores scores, int32_t value);
