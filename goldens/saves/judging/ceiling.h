// The ceiling on a feature's undecided runs.
//
// A fault that makes every run of a feature part from the save makes its neighbours' reads doubtful
// too, so that few runs are certain. Such a feature is found by having far more undecided runs than
// it has in a control (control.h).
#pragma once

#include "goldens/saves/judging/feature_scores.h"
#include "goldens/saves/order/order_search.h"

// Sets `most_undecided` in each of a tile's scores, which come from those blames and from a search
// of that effort. Controls are made only until every score is within its ceiling, and so for most
// tiles not at all.
void sc_set_ceilings(sc_feature_scores *scores, const sc_blames *blames, sc_search_effort effort);

// Tells whether more of a feature's runs are undecided than may be.
static inline bool sc_is_over_ceiling(const sc_feature_score *score) {
    return score->runs[SC_RUN_UNDECIDED] > score->most_undecided;
}
