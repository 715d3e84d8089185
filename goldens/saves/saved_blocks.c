// A saved dimension's chunks, against the same chunks generated from its seed.
#include "goldens/saves/order_file.h"
#include "goldens/saves/order_search.h"
#include "goldens/saves/positional_run.h"
#include "goldens/saves/sorting.h"

static const sc_effort in_a_check = {.turns_each = 2, .least_gain_percent = 15, .most_spells = 8},
                       to_recover = {.turns_each = 16, .least_gain_percent = 3, .most_spells = 12};

// A shuffle and its reverse take every pair of chunks both ways round. The reverse has every
// accident as well, to show which features those can upset.
static sc_beliefs *hold_vote(sc_save_scores *scores, sc_witness *witness,
                             const sc_nursery *nursery) {
    const sc_tract *tract = nursery->tract;
    g_autofree sc_votes *votes = g_new0(sc_votes, tract->count);
    g_autofree uint8_t *accidents = g_malloc((size_t)tract->count);
    memset(accidents, SC_EVERY_ACCIDENT, (size_t)tract->count);
    g_autoptr(sc_regrown) first = sc_regrow(nursery, sc_turns_shuffled(tract, 1), NULL);
    sc_witness_add(witness, first);
    for (int pass = 0; pass < 2; pass++) {
        g_autoptr(sc_regrown) other = pass ? sc_regrow(nursery, sc_turns_reversed(first), accidents)
                                           : sc_regrow(nursery, sc_turns_shuffled(tract, 2), NULL);
        if (pass == 0)
            sc_score_shuffles(scores, first, other);
        sc_witness_add(witness, other);
        sc_vote_on_order(votes, first, other);
    }
    return sc_weigh_votes(tract, votes);
}

static sc_regrown *regrow_in_order_of(const sc_regrown *run, const uint8_t *accidents) {
    return sc_regrow(run->nursery,
                     g_memdup2(run->turns, (size_t)run->tract->count * sizeof(int32_t)), accidents);
}

typedef struct {
    sc_regrown *run; // NULL on failure
    sc_order_certainty certainty;
} fit;

static fit search(sc_witness *witness, const sc_nursery *nursery, sc_beliefs *beliefs,
                  sc_effort effort) {
    g_autoptr(sc_regrown) run =
        sc_regrow(nursery, sc_turns_believed(nursery->tract, beliefs), NULL);
    sc_witness_add(witness, run);
    bool tried_all = sc_search_order(run, beliefs, effort);
    return (fit){regrow_in_order_of(run, run->accidents),
                 tried_all ? SC_ORDER_SEARCHED_OUT : SC_ORDER_GUESSED};
}

static sc_set_order set_order_of(const sc_save *save) {
    return strcmp(sc_save_option(save, "set_order"), "insertion") == 0 ? SC_SET_ORDER_INSERTION
                                                                       : SC_SET_ORDER_JAVA;
}

// The order that the save records; else the positional one or the one that a search finds,
// whichever leaves less to explain.
static fit fit_order(const sc_save *save, sc_witness *witness, sc_nursery *nursery,
                     sc_beliefs *beliefs) {
    nursery->is_patch = sc_save_has_order(save, "patch");
    if (nursery->is_patch)
        return (fit){sc_regrow(nursery, sc_turns_shuffled(nursery->tract, 1), NULL),
                     SC_ORDER_RECORDED};
    bool is_recorded = sc_save_has_order(save, "positional");
    if (!is_recorded && !sc_may_be_positional(nursery->tract, beliefs))
        return search(witness, nursery, beliefs, in_a_check);
    fit positional = {sc_regrow_positional(nursery, set_order_of(save), save->capture->error),
                      is_recorded ? SC_ORDER_RECORDED : SC_ORDER_GUESSED};
    int64_t misfits = positional.run && !is_recorded ? sc_count_misfits(positional.run) : 0;
    if (misfits == 0)
        return positional;
    fit searched = search(witness, nursery, beliefs, in_a_check);
    bool is_better = sc_count_misfits(searched.run) <= misfits;
    sc_regrown_free(is_better ? positional.run : searched.run);
    return is_better ? searched : positional;
}

// The file holds no accidents, so what it gives is counted apart.
static void add_to_book(sc_order_book *book, sc_save_scores *scores, sc_witness *witness,
                        const sc_regrown *best) {
    g_autoptr(sc_regrown) plain = regrow_in_order_of(best, NULL);
    sc_witness_add(witness, plain);
    sc_count_exact_chunks(&scores->in_written, plain);
    sc_order_book_add(book, plain);
}

// `book` is NULL unless the order is to be written.
static void check_tract(sc_save_scores *scores, const sc_tract *tract, sc_order_book *book) {
    const sc_save *save = scores->dimension->save;
    g_autoptr(sc_nursery) nursery = sc_nursery_create(tract, set_order_of(save));
    g_autoptr(sc_witness) witness = sc_witness_create(tract);
    g_autofree sc_beliefs *beliefs = hold_vote(scores, witness, nursery);
    fit best = book ? search(witness, nursery, beliefs, to_recover)
                    : fit_order(save, witness, nursery, beliefs);
    if (!best.run)
        return;
    sc_witness_add(witness, best.run);
    if (book)
        add_to_book(book, scores, witness, best.run);
    sc_score_tract(scores, witness, best.run, best.certainty);
    sc_regrown_free(best.run);
}

void sc_check_saved_blocks(const sc_saved_dimension *dimension) {
    const sc_capture *capture = dimension->save->capture;
    sc_output *order_file = capture->options->order_file;
    g_autoptr(sc_order_book) book = order_file ? sc_order_book_create() : NULL;
    g_autoptr(GPtrArray) groups = sc_divide_into_tracts(dimension);
    g_autofree sc_save_scores *scores = g_new0(sc_save_scores, 1);
    scores->dimension = dimension;
    sc_block_kinds_make(&scores->kinds, &dimension->generator->world.tags);
    for (guint i = 0; i < groups->len && !sc_failed(capture->error); i++) {
        g_autoptr(sc_tract) tract = sc_tract_load(dimension, groups->pdata[i]);
        if (tract)
            check_tract(scores, tract, book);
    }
    if (!sc_failed(capture->error) &&
        sc_templates_check(dimension->generator->templates, capture->error))
        sc_judge_scores(scores);
    if (book && !sc_failed(capture->error))
        sc_order_book_write(book, dimension, order_file, capture->error);
    sc_save_scores_clear(scores);
}
