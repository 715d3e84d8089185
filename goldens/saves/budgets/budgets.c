#include "goldens/saves/budgets/budgets.h"

#include "goldens/saves/budgets/chance.h"
#include "goldens/saves/budgets/edit_report.h"
#include "goldens/saves/budgets/edits.h"

struct sc_budget_judge {
    sc_chance_judge *chance;
    sc_edit_report *edits;
};

sc_budget_judge *sc_budget_judge_create(const sc_saved_dimension *dimension) {
    sc_budget_judge *judge = g_new(sc_budget_judge, 1);
    *judge = (sc_budget_judge){sc_chance_judge_create(dimension), sc_edit_report_create(dimension)};
    return judge;
}

void sc_budget_judge_free(sc_budget_judge *judge) {
    sc_chance_judge_free(judge->chance);
    sc_edit_report_free(judge->edits);
    g_free(judge);
}

void sc_explain_by_chance(sc_budget_judge *judge, sc_tile *tile) {
    sc_open_chance_budgets(judge->chance, tile);
    sc_spend_chance_budgets(judge->chance, tile, false);
}

// Chance gets a second go first. A vine may have grown from one that has only now been answered,
// and a budget may suffice now that other judges have taken what was not chance at all.
void sc_explain_by_players(sc_budget_judge *judge, sc_tile *tile) {
    sc_spend_chance_budgets(judge->chance, tile, true);
    sc_answer_edits(tile);
}

void sc_count_budgets(sc_budget_judge *judge, const sc_tile *tile) {
    sc_count_chance(judge->chance, tile);
    sc_count_edits(judge->edits, tile);
}

void sc_report_budgets(sc_budget_judge *judge) {
    sc_report_chance(judge->chance);
    sc_report_edits(judge->edits);
}
