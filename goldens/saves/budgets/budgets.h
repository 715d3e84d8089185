// Judging what chance and players can have changed since generation.
//
// Neither can be replayed, so each gets a test of where it can act and a ceiling on how much it can
// have done. chance.h describes the one, and edits.h the other.
#pragma once

#include "goldens/saves/differences.h"

// The budgets of a dimension, and what its tiles have spent of them.
typedef struct sc_budget_judge sc_budget_judge;

// These create and free the judge of one dimension.
sc_budget_judge *sc_budget_judge_create(const sc_saved_dimension *dimension);
void sc_budget_judge_free(sc_budget_judge *judge);

// Answers the differences that random ticks, weather and mobs can have made, as SC_BY_CHANCE.
void sc_explain_by_chance(sc_budget_judge *judge, sc_tile *tile);

// Answers the differences that players can have made, as SC_BY_PLAYERS. It must come after
// sc_explain_by_chance for the same tile, and may answer a few more as SC_BY_CHANCE.
void sc_explain_by_players(sc_budget_judge *judge, sc_tile *tile);

// Counts the wanted chunks of a tile, once no difference will be answered any more.
void sc_count_budgets(sc_budget_judge *judge, const sc_tile *tile);

// Adds the dimension's cases to the report.
void sc_report_budgets(sc_budget_judge *judge);
