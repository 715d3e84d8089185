#include "goldens/saves/budgets/budgets.h"

#include "goldens/saves/order/likely_ticked.h"

sc_budget_judge *sc_budget_judge_create(const sc_saved_dimension *dimension) {
    return NULL;
}

void sc_budget_judge_free(sc_budget_judge *judge) {
}

void sc_explain_by_chance(sc_budget_judge *judge, sc_tile *tile) {
    for (int cell = 0; cell < tile->count; cell++) {
        sc_tile_chunk *chunk = &tile->chunks[cell];
        if (chunk->differences.count == 0 || chunk->saved->post_processing.count)
            continue;
        sc_readonly_view save;
        sc_readonly_view_of_save(&save, tile, cell);
        SC_EACH_UNANSWERED (difference, chunk) {
            int found = sc_find_transition(&save, chunk->generated,
                                           sc_pos_at_index(chunk->saved, difference->at));
            if (found >= 5 && found < 13)
                sc_answer_difference(difference, SC_BY_CHANCE, sc_transition_name(found));
        }
    }
}

void sc_explain_by_players(sc_budget_judge *judge, sc_tile *tile) {
    for (int cell = 0; cell < tile->count; cell++) {
        SC_EACH_UNANSWERED (difference, &tile->chunks[cell])
            if (tile->chunks[cell].saved->inhabited_ticks > 0)
                sc_answer_difference(difference, SC_BY_PLAYERS, "players");
    }
}

void sc_count_budgets(sc_budget_judge *judge, const sc_tile *tile) {
}

void sc_report_budgets(sc_budget_judge *judge) {
}
