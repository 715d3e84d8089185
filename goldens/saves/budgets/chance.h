// Holding the differences that look like chance against the budget of each rule.
//
// The rules (chance_rule.h) are taken in turn. A rule first answers every difference that passes
// its test. The events that those need are then held against two ceilings: each chunk's, which
// catches a fault in one place, and the whole tile's, which catches a small excess everywhere.
// Where a ceiling is passed, the answers are taken back. Those differences keep the rule's name as
// their cause, so that the report can say which budget they broke.
#pragma once

#include "goldens/saves/differences.h"

// The rules, the budgets of the tile that is being judged, and the counts of a whole dimension.
typedef struct sc_chance_judge sc_chance_judge;

// These create and free the judge of one dimension.
sc_chance_judge *sc_chance_judge_create(const sc_saved_dimension *dimension);
void sc_chance_judge_free(sc_chance_judge *judge);

// Works out the budgets of a tile, in place of the last tile's.
void sc_open_chance_budgets(sc_chance_judge *judge, const sc_tile *tile);

// Answers what the rest of those budgets allows. It may be called more than once, and the rules of
// last resort are asked only on the last go.
void sc_spend_chance_budgets(sc_chance_judge *judge, sc_tile *tile, bool is_last_go);

// Adds the wanted chunks of that tile to the dimension's counts.
void sc_count_chance(sc_chance_judge *judge, const sc_tile *tile);

// Adds the case "chance" to the report.
void sc_report_chance(const sc_chance_judge *judge);
