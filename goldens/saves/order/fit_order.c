#include "goldens/saves/order/fit_order.h"

#include "goldens/saves/decoration/positional_run.h"
#include "goldens/saves/decoration/take_turns.h"
#include "goldens/saves/order/turns.h"

sc_decoration_run *sc_run_recorded_order(sc_worker_pool *pool, sc_order_evidence *evidence,
                                         sc_error *error) {
    pool->is_patch = sc_save_has_order(pool->tile->dimension->save, "patch");
    // In the patch order no turn sees another, so any turns will do.
    sc_decoration_run *run = pool->is_patch
                                 ? sc_decorate_tile(pool, sc_turns_shuffled(pool->tile, 1), NULL)
                                 : sc_decorate_tile_positionally(pool, error);
    if (run)
        sc_order_evidence_add(evidence, run);
    return run;
}

// What the save says before any search.
typedef struct {
    sc_order_beliefs *beliefs;
    uint8_t *accidents;
} first_guess;

// Decorates the tile in a shuffled order and in its reverse, so that every pair of chunks is taken
// both ways round, and lets the save vote between the two. The second has every accident as well,
// to show which features those can change.
static first_guess vote(const sc_worker_pool *pool, sc_order_evidence *evidence) {
    const sc_tile *tile = pool->tile;
    g_autofree uint8_t *accidents = g_malloc((size_t)tile->count);
    memset(accidents, sc_possible_accidents(tile), (size_t)tile->count);
    g_autoptr(sc_decoration_run) first = sc_decorate_tile(pool, sc_turns_shuffled(tile, 1), NULL);
    g_autoptr(sc_decoration_run) reversed =
        sc_decorate_tile(pool, sc_turns_reversed(first), accidents);
    sc_order_evidence_add(evidence, first);
    sc_order_evidence_add(evidence, reversed);
    sc_vote_on_order(evidence->votes, first, reversed);
    return (first_guess){sc_weigh_votes(tile, evidence->votes),
                         sc_vote_on_darkness(first, reversed)};
}

// The search leaves its run inexact, so the order that it finds is decorated again.
sc_decoration_run *sc_fit_order(const sc_worker_pool *pool, sc_order_evidence *evidence,
                                sc_search_effort effort) {
    first_guess guess = vote(pool, evidence);
    sc_decoration_run *run =
        sc_decorate_tile(pool, sc_turns_from_beliefs(pool->tile, guess.beliefs), guess.accidents);
    sc_order_evidence_add(evidence, run);
    sc_search_order(run, guess.beliefs, effort);
    g_free(guess.beliefs);
    g_free(guess.accidents);
    sc_decorate_again(run);
    sc_order_evidence_add(evidence, run);
    return run;
}
