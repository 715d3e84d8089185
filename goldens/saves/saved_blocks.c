// Comparing a saved dimension's chunks with the same chunks generated from its seed. This file runs
// the five steps that save.h describes.
#include "goldens/saves/decoration/positional_run.h"
#include "goldens/saves/decoration/take_turns.h"
#include "goldens/saves/judging/classify.h"
#include "goldens/saves/order/order_file.h"
#include "goldens/saves/order/order_search.h"
#include "goldens/saves/order/turns.h"

static const sc_search_effort effort_of_a_check = {
    .turns_each = 2, .least_gain_percent = 15, .most_phases = 8};

// With --recover-order the order itself is the result, so the search goes on for longer.
static const sc_search_effort effort_to_recover = {
    .turns_each = 16, .least_gain_percent = 3, .most_phases = 12};

// Decorates the tile in three orders, and lets the save vote between the first and each of the
// others. The second is another shuffle, which also gives the scores their baseline. The third is
// the reverse of the first, so that every pair of chunks is taken both ways round. It has every
// accident as well, to show which features those can change.
static sc_order_beliefs *vote_on_order(sc_save_scores *scores, sc_order_evidence *evidence,
                                       const sc_worker_pool *pool) {
    const sc_tile *tile = pool->tile;
    g_autofree sc_order_votes *votes = g_new0(sc_order_votes, tile->count);
    g_autoptr(sc_decoration_run) first = sc_decorate_tile(pool, sc_turns_shuffled(tile, 1), NULL);
    sc_order_evidence_add(evidence, first);

    sc_decoration_run *second = sc_decorate_tile(pool, sc_turns_shuffled(tile, 2), NULL);
    sc_score_shuffles(scores, first, second);
    sc_order_evidence_add(evidence, second);
    sc_vote_on_order(votes, first, second);
    sc_decoration_run_free(second);

    g_autofree uint8_t *accidents = g_malloc((size_t)tile->count);
    memset(accidents, SC_EVERY_ACCIDENT, (size_t)tile->count);
    g_autoptr(sc_decoration_run) reversed =
        sc_decorate_tile(pool, sc_turns_reversed(first), accidents);
    sc_order_evidence_add(evidence, reversed);
    sc_vote_on_order(votes, first, reversed);
    return sc_weigh_votes(tile, votes);
}

// Decorates the tile from scratch with the turns of another run.
static sc_decoration_run *decorate_in_order_of(const sc_decoration_run *run,
                                               const uint8_t *accidents) {
    return sc_decorate_tile(
        run->pool, g_memdup2(run->turns, (size_t)run->tile->count * sizeof(int32_t)), accidents);
}

// The run that fits the save best, and how sure it is that the save was made in that order.
typedef struct {
    sc_decoration_run *run; // NULL on failure
    sc_order_certainty certainty;
} fitted_order;

// Searches from the first guess. The search leaves its run inexact, so the order that it finds is
// decorated again.
static fitted_order search(sc_order_evidence *evidence, const sc_worker_pool *pool,
                           sc_order_beliefs *beliefs, sc_search_effort effort) {
    g_autoptr(sc_decoration_run) run =
        sc_decorate_tile(pool, sc_turns_from_beliefs(pool->tile, beliefs), NULL);
    sc_order_evidence_add(evidence, run);
    bool tried_all = sc_search_order(run, beliefs, effort);
    return (fitted_order){decorate_in_order_of(run, run->accidents),
                          tried_all ? SC_ORDER_SEARCH_EXHAUSTED : SC_ORDER_GUESSED};
}

static sc_set_order set_order_of(const sc_save *save) {
    return strcmp(sc_save_option(save, "set_order"), "insertion") == 0 ? SC_SET_ORDER_INSERTION
                                                                       : SC_SET_ORDER_JAVA;
}

// Uses the order that the save records, if simctl wrote it in the patch or the positional order.
// Otherwise it uses the positional order or the one that a search finds, whichever leaves less to
// explain.
static fitted_order fit_order(const sc_save *save, sc_order_evidence *evidence,
                              sc_worker_pool *pool, sc_order_beliefs *beliefs) {
    pool->is_patch = sc_save_has_order(save, "patch");
    // In the patch order no turn sees another, so any turns will do.
    if (pool->is_patch)
        return (fitted_order){sc_decorate_tile(pool, sc_turns_shuffled(pool->tile, 1), NULL),
                              SC_ORDER_RECORDED};
    bool is_recorded = sc_save_has_order(save, "positional");
    if (!is_recorded && !sc_may_be_positional(pool->tile, beliefs))
        return search(evidence, pool, beliefs, effort_of_a_check);
    fitted_order positional = {
        sc_decorate_tile_positionally(pool, set_order_of(save), save->capture->error),
        is_recorded ? SC_ORDER_RECORDED : SC_ORDER_GUESSED};
    int64_t mismatches = positional.run && !is_recorded ? sc_count_mismatches(positional.run) : 0;
    if (mismatches == 0)
        return positional;
    fitted_order searched = search(evidence, pool, beliefs, effort_of_a_check);
    bool is_better = sc_count_mismatches(searched.run) <= mismatches;
    sc_decoration_run_free(is_better ? positional.run : searched.run);
    return is_better ? searched : positional;
}

// An order file cannot hold accidents, so the order is run once more without them, and the chunks
// that this gives exactly are counted apart.
static void add_to_joined_order(sc_joined_order *joined, sc_save_scores *scores,
                                sc_order_evidence *evidence, const sc_decoration_run *best) {
    g_autoptr(sc_decoration_run) plain = decorate_in_order_of(best, NULL);
    sc_order_evidence_add(evidence, plain);
    sc_count_exact_chunks(&scores->in_written, plain);
    sc_joined_order_add(joined, plain);
}

// `joined` is NULL unless the order is to be written to a file.
static void check_tile(sc_save_scores *scores, const sc_tile *tile, sc_joined_order *joined) {
    const sc_save *save = scores->dimension->save;
    g_autoptr(sc_worker_pool) pool = sc_worker_pool_create(tile, set_order_of(save));
    g_autoptr(sc_order_evidence) evidence = sc_order_evidence_create(tile);
    g_autofree sc_order_beliefs *beliefs = vote_on_order(scores, evidence, pool);
    fitted_order best = joined ? search(evidence, pool, beliefs, effort_to_recover)
                               : fit_order(save, evidence, pool, beliefs);
    if (!best.run)
        return;
    sc_order_evidence_add(evidence, best.run);
    if (joined)
        add_to_joined_order(joined, scores, evidence, best.run);
    sc_score_tile(scores, evidence, best.run, best.certainty);
    sc_decoration_run_free(best.run);
}

void sc_check_saved_blocks(const sc_saved_dimension *dimension) {
    const sc_capture *capture = dimension->save->capture;
    sc_output *order_file = capture->options->order_file;
    g_autoptr(sc_joined_order) joined = order_file ? sc_joined_order_create() : NULL;
    g_autoptr(GPtrArray) groups = sc_divide_into_tiles(dimension);
    g_autofree sc_save_scores *scores = g_new0(sc_save_scores, 1);
    scores->dimension = dimension;
    sc_block_kinds_make(&scores->kinds, &dimension->generator->world.tags);
    for (guint i = 0; i < groups->len && !sc_failed(capture->error); i++) {
        g_autoptr(sc_tile) tile = sc_tile_load(dimension, groups->pdata[i]);
        if (tile)
            check_tile(scores, tile, joined);
    }
    if (!sc_failed(capture->error) &&
        sc_templates_check(dimension->generator->templates, capture->error))
        sc_judge_scores(scores);
    if (joined && !sc_failed(capture->error))
        sc_joined_order_write(joined, dimension, order_file, capture->error);
    sc_save_scores_clear(scores);
}
