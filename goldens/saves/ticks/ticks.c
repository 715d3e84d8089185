#include "goldens/saves/ticks/ticks.h"

#include "goldens/saves/ticks/tick_runs.h"

struct sc_tick_judge {
    const sc_saved_dimension *dimension;
    sc_ticked_tile *ticked;
};

sc_tick_judge *sc_tick_judge_create(const sc_saved_dimension *dimension) {
    sc_tick_judge *judge = g_new0(sc_tick_judge, 1);
    judge->dimension = dimension;
    return judge;
}

void sc_tick_judge_free(sc_tick_judge *judge) {
    sc_ticked_tile_free(judge->ticked);
    g_free(judge);
}

void sc_explain_by_ticks(sc_tick_judge *judge, sc_tile *tile) {
    sc_ticked_tile_free(judge->ticked);
    judge->ticked = sc_ticked_tile_create(tile);
    sc_run_generated_chunks(judge->ticked);
}

void sc_follow_ticks(sc_tick_judge *judge, sc_tile *tile) {
}

void sc_count_ticks(sc_tick_judge *judge, sc_tile *tile) {
}

void sc_report_ticks(sc_tick_judge *judge) {
}
