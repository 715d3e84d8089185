#include "goldens/saves/judging/ceiling.h"

#include "goldens/saves/decoration/final_chunk.h"
#include "goldens/saves/decoration/take_turns.h"
#include "goldens/saves/order/fit_order.h"

#include <math.h>

// A search that fails at one chunk fails at the chunks after it too, so two searches of like worlds
// can leave very different numbers undecided. The ceiling allows for that in three ways: it rests
// on the worst of several controls, it is a multiple of that, and it has room for chance that grows
// with the square root of the runs.
enum { MOST_CONTROLS = 3, CONTROL_FACTOR = 2, ROOM_FOR_CHANCE = 3 };

static int64_t ceiling_of(const sc_feature_score *score, int64_t in_control) {
    int64_t runs = 0;
    for (int verdict = 0; verdict < SC_RUN_VERDICTS; verdict++)
        runs += score->runs[verdict];
    return CONTROL_FACTOR * in_control + (int64_t)ceil(ROOM_FOR_CHANCE * sqrt((double)runs));
}

// A turn is at the rim if the tile leaves out a neighbour's turn that the game may have taken.
static bool is_at_rim(const sc_tile *tile, int cell) {
    for (int near = 0; near < SC_NEAR; near++) {
        const sc_tile_chunk *other = &tile->chunks[sc_cell_near(tile, cell, near)];
        if (!other->is_decorated && !other->saved)
            return true;
    }
    return false;
}

// Makes the world that stands in for the save. How far a failure spreads depends on the shape of
// the order, so the hidden order is the fitted one. What the game's turns at the rim did depends on
// chunks further out, which nothing shows, so here those turns draw other random numbers.
static void make_hidden_world(sc_tile *control, const sc_decoration_run *fitted, int number) {
    size_t cells = (size_t)control->count;
    g_autofree uint8_t *accidents = g_memdup2(fitted->accidents, cells);
    for (int cell = 0; cell < control->count; cell++)
        if (control->chunks[cell].is_decorated && is_at_rim(control, cell))
            accidents[cell] |= SC_IS_RESEEDED;
    g_autoptr(sc_worker_pool) pool = sc_worker_pool_create(control);
    pool->reseeding = number + 1;
    g_autoptr(sc_decoration_run) hidden =
        sc_decorate_tile(pool, g_memdup2(fitted->turns, cells * sizeof(int32_t)), accidents);
    sc_keep_generated_chunks(hidden);
    for (sc_tile_chunk *chunk = control->chunks; chunk < control->chunks + cells; chunk++) {
        g_autoptr(sc_chunk) made = g_steal_pointer(&chunk->generated);
        // It has never ticked, which is so of every chunk that is not full.
        if (made && chunk->saved)
            made->status = MIN(chunk->saved->status, SC_STATUS_SPAWN);
        chunk->saved = chunk->saved ? g_steal_pointer(&made) : NULL;
    }
}

// The control shares the tile's terrain, and owns the rest of its chunks.
static void score_control(sc_feature_scores *scores, const sc_decoration_run *fitted, int number,
                          sc_search_effort effort) {
    sc_tile *control = g_memdup2(fitted->tile, sizeof *control);
    control->chunks = g_new(sc_tile_chunk, control->count);
    for (int cell = 0; cell < control->count; cell++) {
        const sc_tile_chunk *own = &fitted->tile->chunks[cell];
        control->chunks[cell] =
            (sc_tile_chunk){own->saved, own->terrain, own->is_wanted, own->is_decorated,
                            .is_comparable = own->is_comparable};
    }
    make_hidden_world(control, fitted, number);
    sc_worker_pool *pool = sc_worker_pool_create(control);
    sc_order_evidence *evidence = sc_order_evidence_create(control);
    sc_decoration_run *run = sc_fit_order(pool, evidence, effort);
    sc_keep_generated_chunks(run);
    sc_list_differences(control);
    sc_blames *blames = sc_judge_runs(run, evidence, false);
    sc_score_runs(scores, blames);
    sc_blames_free(blames);
    sc_decoration_run_free(run);
    sc_order_evidence_free(evidence);
    sc_worker_pool_free(pool);
    for (int cell = 0; cell < control->count; cell++)
        control->chunks[cell].terrain = NULL;
    sc_tile_free(control);
}

// Raises each ceiling to what a control gives, and returns whether a feature is still over it. One
// that has a wrong run fails in any case, so it needs no further control.
static bool raise_ceilings(sc_feature_scores *scores, sc_feature_scores *control) {
    bool is_over = false;
    for (size_t i = 0; i < scores->all.count; i++) {
        sc_feature_score *score = &scores->all.items[i];
        int64_t in_control = sc_score_of(control, score->name, score->kind)->runs[SC_RUN_UNDECIDED];
        if (g_getenv("CEIL") && score->runs[1] > 3)
            g_printerr("C %s ok %ld und %ld control %ld\n", score->name + 10, score->runs[0],
                       score->runs[1], in_control);
        score->most_undecided = MAX(score->most_undecided, ceiling_of(score, in_control));
        is_over |= sc_is_over_ceiling(score) && score->runs[SC_RUN_WRONG] == 0;
    }
    return is_over;
}

void sc_set_ceilings(sc_feature_scores *scores, const sc_decoration_run *fitted,
                     sc_search_effort effort) {
    bool is_over = true;
    for (int controls = 0; is_over && controls <= (g_getenv("NOC") ? 0 : MOST_CONTROLS);
         controls++) {
        sc_feature_scores control = {0};
        if (controls > 0)
            score_control(&control, fitted, controls, effort);
        is_over = raise_ceilings(scores, &control);
        sc_arena_free(&control.arena);
    }
}
