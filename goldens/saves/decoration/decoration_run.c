#include "goldens/saves/decoration/decoration_run.h"

sc_decoration_run *sc_decoration_run_create(const sc_worker_pool *pool, int32_t *turns,
                                            const uint8_t *accidents) {
    size_t cells = (size_t)pool->tile->count;
    sc_decoration_run *run = g_new(sc_decoration_run, 1);
    *run = (sc_decoration_run){pool, pool->tile, turns,
                               accidents ? g_memdup2(accidents, cells) : g_malloc0(cells),
                               g_new0(sc_decoration *, cells)};
    return run;
}

void sc_decoration_run_free(sc_decoration_run *run) {
    for (int cell = 0; cell < run->tile->count; cell++)
        sc_decoration_free(run->decorations[cell]);
    g_free((void *)run->decorations);
    g_free(run->turns);
    g_free(run->accidents);
    g_free(run);
}

// Each far cell has an odd factor of its own, so the hash also tells which turn made a write.
uint64_t sc_turn_input_hash(const sc_decoration_run *run, int cell) {
    uint64_t hash = run->accidents[cell];
    for (int far = 0; far < SC_FAR; far++) {
        int other = sc_cell_far(run->tile, cell, far);
        if (sc_comes_before(run, other, cell) && run->decorations[other])
            hash +=
                run->decorations[other]->influence[sc_opposite_far(far)] * (uint64_t)(2 * far + 1);
    }
    return hash;
}

static int by_turn(const void *a, const void *b, void *turns) {
    return SC_COMPARE(((int32_t *)turns)[*(const int *)a], ((int32_t *)turns)[*(const int *)b]);
}

void sc_sort_by_turn(const sc_decoration_run *run, int *cells, size_t count) {
    sc_sort(cells, count, sizeof(int), by_turn, run->turns);
}

// Tells how early a neighbour's writes are applied to a cell. The patch order has no turns: it
// applies a chunk's own writes first, and then its neighbours' with x fastest.
static int32_t rank_near(const sc_decoration_run *run, int cell, int near) {
    if (run->pool->is_patch)
        return near == SC_NEAR_SELF ? 0 : 1 + near % 3 * 3 + near / 3;
    return run->turns[sc_cell_near(run->tile, cell, near)];
}

int sc_list_writers(const sc_decoration_run *run, int cell, int32_t end, int writers[SC_NEAR]) {
    int count = 0;
    for (int near = 0; near < SC_NEAR; near++) {
        int32_t rank = rank_near(run, cell, near);
        if (rank >= end || !run->tile->chunks[sc_cell_near(run->tile, cell, near)].is_decorated)
            continue;
        // This is an insertion sort by rank.
        int place = count++;
        for (; place > 0 && rank_near(run, cell, writers[place - 1]) > rank; place--)
            writers[place] = writers[place - 1];
        writers[place] = near;
    }
    return count;
}

sc_chunk *sc_assemble_chunk(const sc_decoration_run *run, int cell, int32_t end,
                            sc_chunk_buffer *into) {
    int writers[SC_NEAR], count = sc_list_writers(run, cell, end, writers);
    sc_chunk_buffer_reset(into, run->tile->chunks[cell].terrain);
    for (int i = 0; i < count; i++)
        sc_chunk_buffer_write(into, sc_decoration_near(run, cell, writers[i]),
                              sc_opposite_near(writers[i]));
    return into->chunk;
}
