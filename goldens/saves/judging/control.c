#include "goldens/saves/judging/control.h"

#include "goldens/saves/decoration/final_chunk.h"
#include "goldens/saves/decoration/take_turns.h"
#include "goldens/saves/order/fit_order.h"

// How often each turn's time is drawn again.
enum { REDRAWS = 20 };

// Draws a cell's time from between those of the turns that surely come before and after it.
static void redraw(double *times, const sc_blames *blames, int cell, sc_random *random) {
    double earliest = 0, latest = 1;
    for (int near = 0; near < SC_NEAR; near++) {
        int other = sc_cell_near(blames->run->tile, cell, near);
        if (sc_surely_precedes(blames->evidence, blames->run, other, cell))
            earliest = MAX(earliest, times[other]);
        if (sc_surely_precedes(blames->evidence, blames->run, cell, other))
            latest = MIN(latest, times[other]);
    }
    times[cell] = earliest + (latest - earliest) * sc_random_double(random);
}

static int by_time(const void *a, const void *b, void *times) {
    return SC_COMPARE(((double *)times)[*(const int *)a], ((double *)times)[*(const int *)b]);
}

// How far a failure spreads depends on the shape of the order: far in a sweep across the land, and
// less in a shuffle. So the hidden order is a random one of those that keep what the save shows for
// sure.
static int32_t *draw_hidden_order(const sc_control *control) {
    const sc_decoration_run *fitted = control->blames->run;
    const sc_tile *tile = fitted->tile;
    sc_random random = sc_random_seeded(SC_RANDOM_XOROSHIRO, control->number);
    g_autofree double *times = g_new(double, tile->count);
    SC_AUTO sc_cells cells = {0};
    for (int cell = 0; cell < tile->count; cell++)
        if (tile->chunks[cell].is_decorated)
            SC_PUSH(cells, cell);
    for (int cell = 0; cell < tile->count; cell++)
        times[cell] = (fitted->turns[cell] + 0.5) / (double)cells.count;
    for (size_t i = 0; i < REDRAWS * cells.count; i++)
        redraw(times, control->blames, cells.items[i % cells.count], &random);
    sc_sort(cells.items, cells.count, sizeof(int), by_time, times);
    int32_t *turns = g_new0(int32_t, tile->count);
    for (size_t i = 0; i < cells.count; i++)
        turns[cells.items[i]] = (int32_t)i;
    return turns;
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

// Makes the chunks that stand in for the saved ones. What the game's turns at the rim did depends
// on chunks further out, which nothing shows, so here those turns draw other random numbers.
static void make_hidden_world(sc_tile *tile, const sc_control *control) {
    g_autofree uint8_t *accidents = g_memdup2(control->blames->run->accidents, (size_t)tile->count);
    for (int cell = 0; cell < tile->count; cell++)
        if (tile->chunks[cell].is_decorated && (control->is_upset[cell] || is_at_rim(tile, cell)))
            accidents[cell] |= SC_IS_RESEEDED;
    g_autoptr(sc_worker_pool) pool = sc_worker_pool_create(tile);
    pool->reseeding = control->number;
    g_autoptr(sc_decoration_run) hidden =
        sc_decorate_tile(pool, draw_hidden_order(control), accidents);
    sc_keep_generated_chunks(hidden);
    for (sc_tile_chunk *chunk = tile->chunks; chunk < tile->chunks + tile->count; chunk++) {
        g_autoptr(sc_chunk) made = g_steal_pointer(&chunk->generated);
        // It has never ticked, and that is taken to be so only of a chunk that is not full.
        if (made && chunk->saved)
            made->status = MIN(chunk->saved->status, SC_STATUS_SPAWN);
        chunk->saved = chunk->saved ? g_steal_pointer(&made) : NULL;
    }
}

static void judge(sc_feature_scores *scores, sc_tile *tile, sc_search_effort effort) {
    g_autoptr(sc_worker_pool) pool = sc_worker_pool_create(tile);
    g_autoptr(sc_order_evidence) evidence = sc_order_evidence_create(tile);
    g_autoptr(sc_decoration_run) run = sc_fit_order(pool, evidence, effort);
    sc_keep_generated_chunks(run);
    sc_list_differences(tile);
    g_autoptr(sc_blames) blames = sc_judge_runs(run, evidence, false);
    sc_score_runs(scores, blames);
}

// The control's tile borrows the terrain, and owns the rest of its chunks.
void sc_score_control(sc_feature_scores *scores, const sc_control *control) {
    const sc_tile *original = control->blames->run->tile;
    g_autoptr(sc_tile) tile = g_memdup2(original, sizeof *tile);
    tile->chunks = g_new(sc_tile_chunk, tile->count);
    for (int cell = 0; cell < tile->count; cell++) {
        const sc_tile_chunk *own = &original->chunks[cell];
        tile->chunks[cell] =
            (sc_tile_chunk){own->saved, own->terrain, own->is_wanted, own->is_decorated,
                            .is_comparable = own->is_comparable};
    }
    make_hidden_world(tile, control);
    judge(scores, tile, control->effort);
    for (int cell = 0; cell < tile->count; cell++)
        tile->chunks[cell].terrain = NULL;
}
