#include "goldens/saves/judging/saved_writes.h"

// The saved blocks of one kind, in one chunk, that are put down to one run.
typedef struct {
    int cell, run;
    sc_block block;
    int32_t count;
} share;

// One chunk whose differences are being answered.
typedef struct {
    const sc_blames *blames;
    const sc_audit *audits;
    int cell;
    SC_LIST(share) shares;
} answering;

static bool is_log(const sc_tile *tile, sc_state state) {
    return sc_tile_tagged(tile, SC_TAG_LOGS, sc_known_state(state));
}

static int32_t *count_of(answering *self, sc_placement placement, sc_state state) {
    share wanted = {placement.cell, placement.run, sc_state_block[state], 0};
    for (size_t i = 0; i < self->shares.count; i++) {
        share *next = &self->shares.items[i];
        if (next->cell == wanted.cell && next->run == wanted.run && next->block == wanted.block)
            return &next->count;
    }
    SC_PUSH(self->shares, wanted);
    return &self->shares.items[self->shares.count - 1].count;
}

// Tells whether a write that is certain could be gone, and the saved block be in its place. Leaves
// and plants never replace a log. Only a plant can vanish, as a vine does when a tree beside it
// grows, and only a lost run of another turn or feature is taken to have done that.
static bool could_replace(const sc_tile *tile, const sc_doubtful_box *box, sc_placement writer,
                          const sc_block_difference *difference, sc_state bare) {
    if (difference->saved == bare)
        return box->is_of_lost_run && !sc_state_has(difference->generated, SC_BLOCKS_MOTION) &&
               (writer.cell != box->placement.cell || writer.run != box->placement.run);
    return !is_log(tile, difference->generated) ||
           (sc_state_has(difference->saved, SC_BLOCKS_MOTION) &&
            sc_family_of(difference->saved) != SC_FAMILY_LEAVES);
}

static bool could_have_written(answering *self, const sc_doubtful_box *box,
                               const sc_block_difference *difference) {
    const sc_tile *tile = self->blames->run->tile;
    const sc_chunk *terrain = tile->chunks[self->cell].terrain;
    if (!sc_box_could_hold(box, sc_pos_at_index(terrain, difference->at), difference->saved))
        return false;
    const sc_blame *blame = sc_blame_for(self->blames, self->cell, difference);
    sc_state bare = sc_state_at_index(terrain, difference->at);
    if (blame->has_run ? !could_replace(tile, box, blame->placement, difference, bare)
                       : difference->saved == bare)
        return false;
    return (!box->footprint->keeps_to_rock || sc_is_base_stone(tile, bare)) &&
           *count_of(self, box->placement, difference->saved) <
               sc_footprint_limit(box->footprint, difference->saved);
}

// The cell's own turn is the likeliest to have written a block, so it is asked first.
static const sc_doubtful_box *find_box(answering *self, const sc_block_difference *difference) {
    for (int i = 0; i < SC_NEAR; i++) {
        const sc_audit *audit = &self->audits[sc_cell_near(self->blames->run->tile, self->cell,
                                                           (i + SC_NEAR_SELF) % SC_NEAR)];
        for (size_t next = 0; next < audit->boxes.count; next++)
            if (could_have_written(self, &audit->boxes.items[next], difference))
                return &audit->boxes.items[next];
    }
    return NULL;
}

static void answer(answering *self, sc_block_difference *difference) {
    const sc_order_evidence *evidence = self->blames->evidence;
    const sc_doubtful_box *box = find_box(self, difference);
    if (box) {
        ++*count_of(self, box->placement, difference->saved);
        *sc_blame_for(self->blames, self->cell, difference) =
            (sc_blame){true, box->placement, .is_from_box = true};
    }
    sc_state bare = sc_state_at_index(evidence->tile->chunks[self->cell].terrain, difference->at);
    bool is_contested =
        difference->saved != bare &&
        __builtin_popcount(sc_writers_of(evidence, self->cell, difference->at)) > 1 &&
        sc_some_order_matches(evidence, self->cell, difference->at);
    if (box || is_contested)
        difference->answer = SC_UNDECIDED;
}

void sc_answer_saved_writes(const sc_blames *blames, const sc_audit *audits, int cell) {
    const sc_tile_chunk *chunk = &blames->run->tile->chunks[cell];
    answering self = {blames, audits, .cell = cell};
    for (size_t i = 0; i < chunk->differences.count; i++)
        if (blames->by_cell[cell][i].is_from_box)
            ++*count_of(&self, blames->by_cell[cell][i].placement,
                        chunk->differences.items[i].saved);
    SC_EACH_UNANSWERED (difference, chunk)
        answer(&self, difference);
    SC_LIST_FREE(self.shares);
}

// Returns the blame for a log beside a position that a doubtful run could have written, or NULL.
static const sc_blame *find_doubtful_log(const sc_blames *blames, sc_pos pos) {
    const sc_tile *tile = blames->run->tile;
    SC_EACH_SIDE (side) {
        sc_pos beside = sc_step(pos, side);
        const sc_block_difference *difference = sc_find_difference_at(tile, beside);
        if (!difference || difference->answer != SC_UNDECIDED || !is_log(tile, difference->saved))
            continue;
        const sc_blame *blame =
            sc_blame_for(blames, sc_cell_index(tile, sc_chunk_of(beside)), difference);
        if (blame->has_run)
            return blame;
    }
    return NULL;
}

void sc_answer_attached_writes(const sc_blames *blames) {
    const sc_tile *tile = blames->run->tile;
    for (int cell = 0; cell < tile->count; cell++) {
        const sc_tile_chunk *chunk = &tile->chunks[cell];
        SC_EACH_UNANSWERED (difference, chunk) {
            const sc_blame *log =
                find_doubtful_log(blames, sc_pos_at_index(chunk->saved, difference->at));
            if (!log || difference->saved >= SC_STATE_COUNT ||
                difference->saved == sc_state_at_index(chunk->terrain, difference->at))
                continue;
            *sc_blame_for(blames, cell, difference) = *log;
            difference->answer = SC_UNDECIDED;
        }
    }
}
