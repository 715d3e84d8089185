#include "goldens/saves/decoration/take_turns.h"

#include "sim/base/workers.h"
#include "worldgen/ladder/decorate.h"

// The state of a turn while it is being taken.
typedef struct {
    const sc_worker_pool *pool;
    sc_decoration_worker *worker;
    sc_decoration *decoration;
    bool lacks_surface; // the chunk was unloaded, and has yet to make its WORLD_SURFACE_WG again
    sc_square_hashes squares;
    const sc_turn_listener *listener; // or NULL
} turn_state;

// Gives a _WG heightmap the values of the live one that counts the same blocks.
static void remake_heightmap(sc_chunk_buffer *chunk, sc_heightmap_kind kind,
                             sc_heightmap_kind from) {
    memcpy(chunk->heights[kind], chunk->heights[from], sizeof chunk->heights[kind]);
}

// A feature that drew at most once did not get past its rarity filter, and so read no heightmap.
// Ids are compared by address, since both come from the generator's placed features.
static bool has_read_surface(const sc_worker_pool *pool, const sc_feature_run *run) {
    if (run->draws <= 1)
        return false;
    for (size_t i = 0; i < pool->surface_readers.count; i++)
        if (pool->surface_readers.items[i] == run->name)
            return true;
    return false;
}

// The game makes a lost heightmap again when it is first read, from the blocks that the chunk has
// at that moment. To give the same, WORLD_SURFACE_WG follows WORLD_SURFACE from one feature to the
// next until one of them has read it.
static void follow_surface(turn_state *turn, const sc_feature_run *run) {
    if (has_read_surface(turn->pool, run))
        turn->lacks_surface = false;
    else
        remake_heightmap(&turn->worker->around[SC_NEAR_SELF], SC_WORLD_SURFACE_WG,
                         SC_WORLD_SURFACE);
}

// The generator calls this after each placed feature and each structure.
static void log_feature(void *context, const sc_feature_run *run) {
    turn_state *turn = context;
    sc_decoration_add_feature(turn->decoration, run, turn->squares);
    if (turn->listener)
        turn->listener->ran(turn->listener->reader.context, run);
    if (turn->lacks_surface)
        follow_surface(turn, run);
}

// Placing a structure piece can change the piece itself, for example by fixing its height, and
// later chunks see the change. This collects what the earlier turns within two chunks did to the
// pieces that reach the cell, earliest first.
static sc_settled_pieces *inherit_pieces(const sc_decoration_run *run, int cell) {
    sc_settled_pieces *settled = sc_settled_create();
    for (int32_t after = -1;;) {
        int next = cell;
        for (int far = 0; far < SC_FAR; far++) {
            int other = sc_cell_far(run->tile, cell, far);
            if (sc_comes_before(run, other, next) && run->turns[other] > after)
                next = other;
        }
        if (next == cell)
            return settled;
        // The record of a positional turn does not keep the pieces.
        if (run->decorations[next]->settled)
            sc_settled_copy(settled, run->decorations[next]->settled, sc_cell_pos(run->tile, cell));
        after = run->turns[next];
    }
}

// Gives the worker's level its 5 by 5 chunks. The inner 3 by 3 are assembled as they were before
// the cell's turn. The outer ring is never written and very seldom read, so bare terrain stands in
// for it. The patch order has bare terrain inside, and no outer ring.
static void fill_level(const sc_decoration_run *run, int cell, sc_decoration_worker *worker) {
    const sc_tile *tile = run->tile;
    sc_worldgen_level *level = &worker->region->level;
    bool is_patch = run->pool->is_patch;
    level->centre = sc_cell_pos(tile, cell);
    for (int far = 0; far < SC_FAR; far++) {
        sc_chunk *terrain = tile->chunks[sc_cell_far(tile, cell, far)].terrain;
        level->chunks[far / 5][far % 5] =
            terrain && terrain->status == SC_STATUS_CARVERS && !is_patch ? terrain : NULL;
    }
    for (int near = 0; near < SC_NEAR; near++)
        level->chunks[near / 3 + 1][near % 3 + 1] =
            sc_assemble_chunk(run, sc_cell_near(tile, cell, near), is_patch ? 0 : run->turns[cell],
                              &worker->around[near]);
}

static void apply_accidents(sc_decoration_worker *worker, unsigned accidents) {
    for (int near = 0; near < SC_NEAR; near++)
        if (accidents & (near == SC_NEAR_SELF ? SC_WAS_UNLOADED : SC_NEIGHBOURS_WERE_UNLOADED)) {
            remake_heightmap(&worker->around[near], SC_OCEAN_FLOOR_WG, SC_OCEAN_FLOOR);
            remake_heightmap(&worker->around[near], SC_WORLD_SURFACE_WG, SC_WORLD_SURFACE);
        }
    worker->region->level.was_reloaded = accidents & SC_WAS_UNLOADED;
    worker->region->is_dark = accidents & SC_IS_DARK;
}

sc_decoration *sc_decorate_cell(const sc_decoration_run *run, int cell,
                                sc_decoration_worker *worker, const sc_turn_listener *listener) {
    sc_decoration *decoration = g_new0(sc_decoration, 1);
    decoration->input_hash = sc_turn_input_hash(run, cell);
    decoration->settled = run->pool->is_patch ? NULL : inherit_pieces(run, cell);
    turn_state turn = {.pool = run->pool,
                       .worker = worker,
                       .decoration = decoration,
                       .listener = listener,
                       .lacks_surface = run->accidents[cell] & SC_WAS_UNLOADED};
    worker->watcher =
        (sc_feature_watcher){.ran = log_feature, .context = &turn, .ignores_writes = !listener};
    worker->region->level.reader = listener ? &listener->reader : NULL;
    fill_level(run, cell, worker);
    apply_accidents(worker, run->accidents[cell]);
    sc_worldgen_region_open(worker->region, SC_WRITE_LOGGED);
    sc_generator generator = *run->tile->generator;
    if (run->accidents[cell] & SC_IS_RESEEDED)
        generator.seed = sc_wrap_add64(generator.seed, run->pool->reseeding);
    sc_decorate(&generator, worker->region, worker->structure_finder, decoration->settled);
    sc_edits parts[SC_PATCH_PARTS];
    sc_worldgen_region_close(worker->region, parts);
    worker->watcher = (sc_feature_watcher){0};
    sc_decoration_finish(decoration, parts, turn.squares);
    return decoration;
}

// Turns that are taken together. The run must not change while they read it, so their results are
// held here until all have ended.
typedef struct {
    const sc_decoration_run *run;
    const int *cells;
    sc_decoration **results;
} wave;

static bool take_turn(void *context, size_t index, int32_t thread, sc_error *error) {
    const wave *self = context;
    self->results[index] =
        sc_decorate_cell(self->run, self->cells[index], self->run->pool->workers[thread], NULL);
    return true;
}

// Two turns can touch the same chunk only if their cells are within two chunks of each other.
static void find_wave(const sc_decoration_run *run, const bool *is_deferred, sc_cells *due) {
    const sc_tile *tile = run->tile;
    g_autofree bool *is_stale = g_new(bool, tile->count);
    for (int cell = 0; cell < tile->count; cell++)
        is_stale[cell] = tile->chunks[cell].is_decorated && !(is_deferred && is_deferred[cell]) &&
                         sc_is_stale(run, cell);
    for (int cell = 0; cell < tile->count; cell++) {
        bool is_due = is_stale[cell];
        for (int far = 0; far < SC_FAR && is_due; far++) {
            int other = sc_cell_far(tile, cell, far);
            is_due = !is_stale[other] || !sc_comes_before(run, other, cell);
        }
        if (is_due)
            SC_PUSH(*due, cell);
    }
}

sc_cells sc_decorate_next_wave(sc_decoration_run *run, const bool *is_deferred) {
    sc_cells due = {0};
    find_wave(run, is_deferred, &due);
    g_autofree sc_decoration **results = g_new(sc_decoration *, due.count);
    wave next = {run, due.items, results};
    sc_run_tasks(run->tile->threads, due.count, take_turn, &next, &(sc_error){0});
    for (size_t i = 0; i < due.count; i++) {
        sc_decoration_free(run->decorations[due.items[i]]);
        run->decorations[due.items[i]] = results[i];
    }
    return due;
}

void sc_decorate_again(sc_decoration_run *run) {
    for (int cell = 0; cell < run->tile->count; cell++)
        g_clear_pointer(&run->decorations[cell], sc_decoration_free);
    for (bool is_done = false; !is_done;) {
        SC_AUTO sc_cells taken = sc_decorate_next_wave(run, NULL);
        is_done = taken.count == 0;
    }
}

sc_decoration_run *sc_decorate_tile(const sc_worker_pool *pool, int32_t *turns,
                                    const uint8_t *accidents) {
    sc_decoration_run *run = sc_decoration_run_create(pool, turns, accidents);
    sc_decorate_again(run);
    return run;
}
