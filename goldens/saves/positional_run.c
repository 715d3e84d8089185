#include "goldens/saves/positional_run.h"

#include "worldgen/ladder/ladder.h"
#include "worldgen/ladder/positional_order.h"
#include "worldgen/ladder/requests.h"

// Any other order agrees with about half of the beliefs. This only saves time: whichever run is
// tried, it is judged by its blocks.
bool sc_may_be_positional(const sc_tract *tract, const sc_beliefs *beliefs) {
    double agreeing = 0, disagreeing = 0;
    for (int cell = 0; cell < tract->count; cell++) {
        SC_EACH_BIT (far, beliefs[cell].linked) {
            double belief = beliefs[cell].first[far];
            sc_chunk_pos other = sc_cell_pos(tract, sc_cell_far(tract, cell, (int)far));
            bool is_first = sc_positional_compare(sc_cell_pos(tract, cell), other) < 0;
            if (belief > 0)
                *(is_first ? &agreeing : &disagreeing) += belief;
        }
    }
    enum { TOO_FEW_TO_TELL = 100 };
    return agreeing + disagreeing < TOO_FEW_TO_TELL || agreeing > 2 * disagreeing;
}

typedef struct {
    sc_regrown *run;
    bool *is_logged; // by cell; the generator may take a turn twice, with the same result
} listener;

// -1 for a chunk whose turn is not wanted, or is known already.
static int cell_to_log(const listener *self, sc_chunk_pos pos) {
    const sc_tract *tract = self->run->tract;
    if (!sc_area_holds((sc_area){tract->corner, sc_cell_pos(tract, tract->count - 1)}, pos))
        return -1;
    int cell = sc_cell_index(tract, pos);
    return tract->lots[cell].is_decorated && !self->is_logged[cell] ? cell : -1;
}

static void log_run(void *context, const sc_feature_run *run) {
    const listener *self = context;
    int cell = cell_to_log(self, run->chunk);
    if (cell >= 0)
        sc_decoration_log(self->run->made[cell], run, self->run->tract->generator->type.min_y,
                          NULL);
}

static void log_marks(void *context, sc_chunk_pos chunk, const sc_edits *parts) {
    const listener *self = context;
    int cell = cell_to_log(self, chunk);
    if (cell < 0)
        return;
    self->is_logged[cell] = true;
    // A draft's parts run x fastest, and a decoration's z fastest.
    for (int near = 0; near < SC_NEAR; near++) {
        const sc_positions *marks = &parts[near % 3 * 3 + near / 3].marks;
        for (size_t i = 0; i < marks->count; i++)
            SC_PUSH(self->run->made[cell]->parts[near].marks, marks->items[i]);
    }
}

sc_regrown *sc_regrow_positional(const sc_nursery *nursery, sc_set_order set_order,
                                 sc_error *error) {
    const sc_tract *tract = nursery->tract;
    g_autoptr(sc_regrown) run = sc_regrown_create(nursery, g_new0(int32_t, tract->count), NULL);
    SC_LIST(sc_chunk_pos) chunks = {0};
    for (int cell = 0; cell < tract->count; cell++) {
        if (!tract->lots[cell].is_decorated)
            continue;
        SC_PUSH(chunks, sc_cell_pos(tract, cell));
        run->turns[cell] = sc_positional_turn(sc_cell_pos(tract, cell));
        run->made[cell] = g_new0(sc_decoration, 1);
    }
    g_autofree bool *is_logged = g_new0(bool, tract->count);
    sc_areas areas = sc_areas_covering(chunks.items, chunks.count);
    sc_job job = {.status = SC_STATUS_FEATURES,
                  .threads = tract->threads,
                  .order.kind = SC_ORDER_POSITIONAL,
                  .set_order = set_order};
    sc_feature_watcher watcher = {log_run, &(listener){run, is_logged}, log_marks};
    if (areas.count)
        sc_run_ladder(
            tract->generator,
            &(sc_ladder_job){
                .job = job, .areas = areas.items, .area_count = areas.count, .watcher = &watcher},
            error);
    g_free(areas.items);
    g_free(chunks.items);
    return sc_failed(error) ? NULL : g_steal_pointer(&run);
}
