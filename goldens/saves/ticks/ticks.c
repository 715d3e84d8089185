#include "goldens/saves/ticks/ticks.h"

#include "goldens/saves/order/likely_ticked.h"

sc_tick_judge *sc_tick_judge_create(const sc_saved_dimension *dimension) {
    return NULL;
}

void sc_tick_judge_free(sc_tick_judge *judge) {
}

void sc_explain_by_ticks(sc_tick_judge *judge, sc_tile *tile) {
    static const bool is_deterministic[SC_TRANSITIONS] = {1, 1, 1, 1, 1, [13] = 1, 1};
    for (int cell = 0; cell < tile->count; cell++) {
        sc_tile_chunk *chunk = &tile->chunks[cell];
        if (chunk->differences.count == 0)
            continue;
        sc_readonly_view save;
        sc_readonly_view_of_save(&save, tile, cell);
        SC_EACH_UNANSWERED (difference, chunk) {
            int found = sc_find_transition(&save, chunk->generated,
                                           sc_pos_at_index(chunk->saved, difference->at));
            if (found >= 0 && is_deterministic[found])
                sc_answer_difference(difference, SC_BY_TICKS, sc_transition_name(found));
        }
    }
}

void sc_follow_ticks(sc_tick_judge *judge, sc_tile *tile) {
}

void sc_count_ticks(sc_tick_judge *judge, sc_tile *tile) {
}

void sc_report_ticks(sc_tick_judge *judge) {
}
