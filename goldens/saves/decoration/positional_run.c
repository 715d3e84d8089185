#include "goldens/saves/decoration/positional_run.h"

#include "worldgen/ladder/ladder.h"
#include "worldgen/ladder/positional_order.h"
#include "worldgen/ladder/requests.h"

// Watches the generator, and fills in the run's decorations. The arrays are indexed by cell.
typedef struct {
    sc_decoration_run *run;
    bool *is_logged; // the generator may take a turn twice, with the same result
    sc_square_hashes *squares;
} recorder;

// Returns a chunk's cell, or -1 if the tile does not need its turn or has recorded it already.
static int cell_to_log(const recorder *self, sc_chunk_pos pos) {
    const sc_tile *tile = self->run->tile;
    if (!sc_area_contains((sc_area){tile->corner, sc_cell_pos(tile, tile->count - 1)}, pos))
        return -1;
    int cell = sc_cell_index(tile, pos);
    return tile->chunks[cell].is_decorated && !self->is_logged[cell] ? cell : -1;
}

static void log_run(void *context, const sc_feature_run *run) {
    const recorder *self = context;
    int cell = cell_to_log(self, run->chunk);
    if (cell >= 0)
        sc_decoration_add_feature(self->run->decorations[cell], run, self->squares[cell]);
}

// The generator calls this at the end of a chunk's turn.
static void log_edits(void *context, sc_chunk_pos chunk, const sc_edits *parts) {
    const recorder *self = context;
    int cell = cell_to_log(self, chunk);
    if (cell < 0)
        return;
    self->is_logged[cell] = true;
    sc_edits copies[SC_PATCH_PARTS];
    for (int i = 0; i < SC_PATCH_PARTS; i++)
        copies[i] = sc_edits_copy(&parts[i]);
    sc_decoration_finish(self->run->decorations[cell], copies, self->squares[cell]);
}

sc_decoration_run *sc_decorate_tile_positionally(const sc_worker_pool *pool, sc_error *error) {
    const sc_tile *tile = pool->tile;
    g_autoptr(sc_decoration_run) run =
        sc_decoration_run_create(pool, g_new0(int32_t, tile->count), NULL);
    SC_AUTO SC_LIST(sc_chunk_pos) chunks = {0};
    for (int cell = 0; cell < tile->count; cell++) {
        if (!tile->chunks[cell].is_decorated)
            continue;
        SC_PUSH(chunks, sc_cell_pos(tile, cell));
        run->turns[cell] = sc_positional_turn(sc_cell_pos(tile, cell));
        run->decorations[cell] = g_new0(sc_decoration, 1);
    }
    g_autofree bool *is_logged = g_new0(bool, tile->count);
    g_autofree sc_square_hashes *squares = g_new0(sc_square_hashes, tile->count);
    SC_AUTO sc_areas areas = sc_areas_covering(chunks.items, chunks.count);
    sc_job job = {.status = SC_STATUS_FEATURES,
                  .threads = tile->threads,
                  .order.kind = SC_ORDER_POSITIONAL,
                  .set_order = pool->set_order};
    sc_feature_watcher watcher = {log_run, &(recorder){run, is_logged, squares}, log_edits,
                                  .ignores_writes = true};
    if (areas.count)
        sc_run_ladder(
            tile->generator,
            &(sc_ladder_job){
                .job = job, .areas = areas.items, .area_count = areas.count, .watcher = &watcher},
            error);
    return sc_failed(error) ? NULL : g_steal_pointer(&run);
}
