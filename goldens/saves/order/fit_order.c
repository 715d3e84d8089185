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

// Decorates the tile in a shuffled order and in its reverse, so that every pair of chunks is taken
// both ways round, and lets the save vote between the two. The second has every accident as well,
// to show which features those can change.
static sc_order_beliefs *vote_on_order(const sc_worker_pool *pool, sc_order_evidence *evidence) {
    const sc_tile *tile = pool->tile;
    g_autofree uint8_t *accidents = g_malloc((size_t)tile->count);
    memset(accidents, SC_EVERY_ACCIDENT, (size_t)tile->count);
    g_autoptr(sc_decoration_run) first = sc_decorate_tile(pool, sc_turns_shuffled(tile, 1), NULL);
    g_autoptr(sc_decoration_run) reversed =
        sc_decorate_tile(pool, sc_turns_reversed(first), accidents);
    sc_order_evidence_add(evidence, first);
    sc_order_evidence_add(evidence, reversed);
    sc_vote_on_order(evidence->votes, first, reversed);
    return sc_weigh_votes(tile, evidence->votes);
}

// The search leaves its run inexact, so the order that it finds is decorated again.
sc_decoration_run *sc_fit_order(const sc_worker_pool *pool, sc_order_evidence *evidence,
                                sc_search_effort effort) {
    g_autofree sc_order_beliefs *beliefs = vote_on_order(pool, evidence);
    g_autoptr(sc_decoration_run) run =
        sc_decorate_tile(pool, sc_turns_from_beliefs(pool->tile, beliefs), NULL);
    sc_order_evidence_add(evidence, run);
    sc_search_order(run, beliefs, effort);
    sc_decoration_run *best = sc_decorate_tile(pool, g_steal_pointer(&run->turns), run->accidents);
    sc_order_evidence_add(evidence, best);
    return best;
}
