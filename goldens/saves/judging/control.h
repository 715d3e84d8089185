// A control: a tile as simctl itself makes it, in an order that is hidden from the search, and with
// the same chunks missing. Judging it shows how much the search leaves undecided in a true world.
#pragma once

#include "goldens/saves/judging/feature_scores.h"
#include "goldens/saves/order/order_search.h"

// What a control is to be like.
typedef struct {
    const sc_blames *blames; // of the tile that it stands in for
    int32_t number;          // each gives another hidden order
    const bool *is_upset;    // by cell: the turn has an accident that no search can find
    sc_search_effort effort;
} sc_control;

// Makes the control, judges it as if it were the save, and counts its runs.
void sc_score_control(sc_feature_scores *scores, const sc_control *control);
