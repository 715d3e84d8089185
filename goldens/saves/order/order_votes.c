#include "goldens/saves/order/order_votes.h"

#include "goldens/saves/decoration/final_chunk.h"
#include "sim/base/workers.h"

// The votes of one chunk's blocks. Each array is indexed by the near index of a block's writer in
// the first run, and then by that of its writer in the second. A vote is positive if it says that
// the former came first.
typedef struct {
    int32_t firm[SC_NEAR][SC_NEAR], loose[SC_NEAR][SC_NEAR];
    int32_t of_ores[SC_NEAR][SC_NEAR];
} chunk_votes;

typedef struct {
    const sc_decoration_run *a, *b;
    chunk_votes *by_cell;
} voting;

// Tells whether the feature behind a write drew as many random numbers in both runs.
static bool drew_alike(const voting *self, int cell, sc_last_write last_write) {
    const sc_decoration *a = sc_decoration_near(self->a, cell, last_write.writer - 1),
                        *b = sc_decoration_near(self->b, cell, last_write.writer - 1);
    return last_write.feature < MIN(a->features.count, b->features.count) &&
           a->features.items[last_write.feature].draws ==
               b->features.items[last_write.feature].draws;
}

static bool is_ore(const voting *self, int cell, sc_last_write last_write) {
    const sc_decoration *turn = sc_decoration_near(self->a, cell, last_write.writer - 1);
    return sc_is_ore_run(&turn->features.items[last_write.feature]);
}

// `one` and `other` are near indices of the cell.
static bool comes_first(const sc_decoration_run *run, int cell, int one, int other) {
    return run->turns[sc_cell_near(run->tile, cell, one)] <
           run->turns[sc_cell_near(run->tile, cell, other)];
}

static bool count_chunk_votes(void *context, size_t index, int32_t thread, sc_error *error) {
    const voting *self = context;
    int cell = (int)index;
    const sc_tile_chunk *tile_chunk = &self->a->tile->chunks[cell];
    if (!sc_shows_order(tile_chunk))
        return true;
    sc_decoration_worker *worker = self->a->pool->workers[thread];
    sc_final_chunk a = sc_assemble_final_chunk(self->a, cell, worker, 0),
                   b = sc_assemble_final_chunk(self->b, cell, worker, 1);
    SC_EACH_DIFFERENCE (at, a.chunk, b.chunk) {
        int in_a = a.last_writes[at].writer - 1, in_b = b.last_writes[at].writer - 1;
        if (in_a < 0 || in_b < 0)
            continue;
        bool is_first_in_a = comes_first(self->a, cell, in_a, in_b);
        if (is_first_in_a == comes_first(self->b, cell, in_a, in_b))
            continue;
        sc_state saved_state = sc_state_at_index(tile_chunk->saved, at);
        int vote = 0;
        if (saved_state == sc_state_at_index(a.chunk, at))
            vote = is_first_in_a ? 1 : -1;
        else if (saved_state == sc_state_at_index(b.chunk, at))
            vote = is_first_in_a ? -1 : 1;
        bool is_firm =
            drew_alike(self, cell, a.last_writes[at]) && drew_alike(self, cell, b.last_writes[at]);
        chunk_votes *own = &self->by_cell[cell];
        (is_firm ? own->firm : own->loose)[in_a][in_b] += vote;
        if (is_firm && is_ore(self, cell, a.last_writes[at]) &&
            is_ore(self, cell, b.last_writes[at]))
            own->of_ores[in_a][in_b] += vote;
    }
    return true;
}

// Each chunk's votes are counted apart, in parallel, and then credited to the pairs of chunks that
// they are about.
void sc_vote_on_order(sc_order_votes *votes, const sc_decoration_run *a,
                      const sc_decoration_run *b) {
    const sc_tile *tile = a->tile;
    g_autofree chunk_votes *by_cell = g_new0(chunk_votes, tile->count);
    sc_run_tasks(tile->threads, (size_t)tile->count, count_chunk_votes, &(voting){a, b, by_cell},
                 &(sc_error){0});
    for (int cell = 0; cell < tile->count; cell++)
        for (int i = 0; i < SC_NEAR * SC_NEAR && sc_shows_order(&tile->chunks[cell]); i++) {
            int one = i / SC_NEAR, other = i % SC_NEAR, far = sc_far_between(one, other);
            sc_order_votes *own = &votes[sc_cell_near(tile, cell, one)];
            own->firm[far] += by_cell[cell].firm[one][other] - by_cell[cell].firm[other][one];
            own->of_ores[far] +=
                by_cell[cell].of_ores[one][other] - by_cell[cell].of_ores[other][one];
            own->loose[far] += by_cell[cell].loose[one][other] - by_cell[cell].loose[other][one];
        }
}

// Maps a number of votes to between -1 and 1, so that each further vote adds less.
static float confidence(int32_t votes, int32_t votes_for_half) {
    return (float)votes / (float)(ABS(votes) + votes_for_half);
}

// Firm votes weigh eight times as much as loose ones, and fewer of them convince. Like the other
// weights here, these are a heuristic: they change how soon the order is found, and are no rule of
// the game.
static float direct_belief(const sc_order_votes *votes, int far) {
    return 8 * confidence(votes->firm[far], 8) + confidence(votes->loose[far], 30);
}

// Each pair is visited once, from the lower of its two cells.
sc_order_beliefs *sc_weigh_votes(const sc_tile *tile, const sc_order_votes *votes) {
    sc_order_beliefs *beliefs = g_new0(sc_order_beliefs, tile->count);
    for (int cell = 0; cell < tile->count; cell++)
        for (int far = SC_FAR_SELF + 1; far < SC_FAR && tile->chunks[cell].is_decorated; far++) {
            int other = sc_cell_far(tile, cell, far);
            if (!tile->chunks[other].is_decorated)
                continue;
            // The game decorates in a sweep across the land, so a pair that lies the same way one
            // chunk off is weak evidence too.
            float belief = direct_belief(&votes[cell], far);
            for (int near = 0; near < SC_NEAR; near++)
                belief += direct_belief(&votes[sc_cell_near(tile, cell, near)], far) / 64;
            beliefs[cell].first[far] = belief;
            beliefs[other].first[sc_opposite_far(far)] = -belief;
            if (sc_far_distance(far) == 1 || votes[cell].firm[far]) {
                beliefs[cell].linked |= 1U << far;
                beliefs[other].linked |= 1U << sc_opposite_far(far);
            }
        }
    return beliefs;
}

static int32_t count_saved_mushrooms(const sc_decoration_run *run, int cell) {
    int32_t count = 0;
    for (int near = 0; near < SC_NEAR; near++) {
        const sc_tile_chunk *chunk = &run->tile->chunks[sc_cell_near(run->tile, cell, near)];
        const sc_block_edits *writes = &run->decorations[cell]->parts[near].edits.blocks;
        for (size_t i = 0; i < writes->count && sc_shows_order(chunk); i++) {
            sc_block_edit write = writes->items[i];
            count +=
                (sc_state_is(write.state, SC_BLOCK_BROWN_MUSHROOM) ||
                 sc_state_is(write.state, SC_BLOCK_RED_MUSHROOM)) &&
                write.state == sc_chunk_get(chunk->saved, write.column, write.y, write.column >> 4);
        }
    }
    return count;
}

uint8_t *sc_vote_on_darkness(const sc_decoration_run *bright, const sc_decoration_run *dark) {
    uint8_t *accidents = g_malloc0((size_t)dark->tile->count);
    for (int cell = 0; cell < dark->tile->count; cell++)
        if (dark->decorations[cell] &&
            count_saved_mushrooms(dark, cell) > count_saved_mushrooms(bright, cell))
            accidents[cell] = SC_IS_DARK;
    return accidents;
}
