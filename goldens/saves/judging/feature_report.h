// Putting the scores of features into words and into JSON.
#pragma once

#include "goldens/saves/judging/feature_scores.h"

// Sorts the scores, worst first, and gives the case a finding and a difference for each that fails,
// tallies of the runs, and a "features" array for its JSON.
void sc_report_features(sc_feature_scores *scores, sc_case *judged);
