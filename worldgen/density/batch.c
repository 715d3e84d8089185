#include "worldgen/density/batch.h"

static sc_batch *create(const sc_density_graph *graph, sc_evaluator *evaluate,
                        sc_lane_comparer *lanes_above) {
    size_t count = graph->nodes.count;
    sc_batch *batch = g_aligned_alloc0(1, sizeof *batch, _Alignof(sc_batch));
    batch->graph = graph;
    batch->evaluate = evaluate;
    batch->lanes_above = lanes_above;
    batch->values = g_aligned_alloc0(count, sizeof *batch->values, _Alignof(sc_batch));
    batch->progress = g_malloc0_n(count, sizeof *batch->progress);
    batch->inputs = g_new(const double *, count);
    for (size_t i = 0; i < count; i++) {
        const sc_density *node = graph->nodes.items[i];
        batch->inputs[i] = batch->values[i];
        if (node->op != SC_OP_CONSTANT)
            continue;
        // Constants are written once, here, and never evaluated.
        for (int lane = 0; lane < SC_LANES; lane++)
            batch->values[i][lane] = node->numbers[0];
    }
    if (graph->has_end_islands)
        batch->islands = g_new0(sc_island_cache, 1);
    return batch;
}

#define EVALUATOR_ENTRY(target, simd) [simd] = sc_evaluate_##target,
#define COMPARER_ENTRY(target, simd) [simd] = sc_lanes_above_##target,

sc_batch *sc_batch_create(const sc_density_graph *graph, sc_simd simd) {
    static sc_evaluator *const evaluators[SC_SIMD_COUNT] = {SC_EACH_TARGET(EVALUATOR_ENTRY)};
    static sc_lane_comparer *const comparers[SC_SIMD_COUNT] = {SC_EACH_TARGET(COMPARER_ENTRY)};
    assert(evaluators[simd] && sc_simd_available(simd));
    return create(graph, evaluators[simd], comparers[simd]);
}

void sc_batch_free(sc_batch *batch) {
    if (!batch)
        return;
    sc_batch_free(batch->spare);
    sc_batch_free(batch->next_spare);
    g_aligned_free(batch->values);
    g_free(batch->progress);
    g_free(batch->inputs);
    g_free(batch->islands);
    g_aligned_free(batch);
}

sc_batch *sc_batch_borrow(sc_batch *owner) {
    sc_batch *borrowed =
        owner->spare ? owner->spare : create(owner->graph, owner->evaluate, owner->lanes_above);
    owner->spare = g_steal_pointer(&borrowed->next_spare);
    return borrowed;
}

void sc_batch_give_back(sc_batch *owner, sc_batch *borrowed) {
    borrowed->next_spare = owner->spare;
    owner->spare = borrowed;
}
