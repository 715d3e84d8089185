#include "goldens/saves/judging/order_evidence.h"

#include "goldens/saves/decoration/final_chunk.h"
#include "sim/base/workers.h"

#include <stdlib.h>

// This replaces a run's fingerprint once two orders have given it different ones.
#define VARIES UINT64_MAX

// So many more votes of ores for one order of two turns than for the other settle it.
enum { SETTLING_VOTES = 6 };

// What the runs so far have shown of one cell.
typedef struct sc_cell_evidence {
    bool is_compared;                // a run has been compared with the saved chunk
    SC_LIST(uint32_t) never_matched; // the rising block indices where none gave the saved state
    SC_LIST(uint64_t) fingerprints;  // of each run of the cell's turn, or VARIES
    uint16_t **writers;              // by section and block; NULL where nothing was written
    sc_arena arena;
} cell_evidence;

sc_order_evidence *sc_order_evidence_create(const sc_tile *tile) {
    sc_order_evidence *evidence = g_new(sc_order_evidence, 1);
    *evidence = (sc_order_evidence){.tile = tile,
                                    .votes = g_new0(sc_order_votes, tile->count),
                                    .cells = g_new0(cell_evidence, tile->count)};
    return evidence;
}

void sc_order_evidence_free(sc_order_evidence *evidence) {
    for (int cell = 0; cell < evidence->tile->count; cell++)
        sc_arena_free(&evidence->cells[cell].arena);
    sc_footprints_clear(&evidence->footprints);
    g_free(evidence->votes);
    g_free(evidence->cells);
    g_free(evidence);
}

// The first run lists all its differences from the save, and each later run removes those that it
// gets right.
static void note_matches(cell_evidence *own, const sc_chunk *saved, const sc_chunk *ours) {
    size_t kept = 0;
    for (size_t i = 0; i < own->never_matched.count; i++) {
        uint32_t at = own->never_matched.items[i];
        if (sc_state_at_index(saved, at) != sc_state_at_index(ours, at))
            own->never_matched.items[kept++] = at;
    }
    own->never_matched.count = kept;
    if (!own->is_compared)
        SC_EACH_DIFFERENCE (at, saved, ours)
            SC_PUSH_IN(&own->arena, own->never_matched, at);
    own->is_compared = true;
}

// A turn has the same runs in every order, since biomes and structure starts decide them.
static void note_fingerprints(cell_evidence *own, const sc_decoration *turn) {
    for (size_t i = 0; i < turn->features.count; i++)
        if (i == own->fingerprints.count)
            SC_PUSH_IN(&own->arena, own->fingerprints, turn->features.items[i].fingerprint);
        else if (own->fingerprints.items[i] != turn->features.items[i].fingerprint)
            own->fingerprints.items[i] = VARIES;
}

static void note_writer(cell_evidence *own, const sc_chunk *terrain, const sc_block_edits *writes,
                        int near) {
    if (!own->writers)
        own->writers = SC_ARENA_NEW(&own->arena, uint16_t *, (size_t)terrain->section_count);
    for (size_t i = 0; i < writes->count; i++) {
        uint32_t at = sc_index_of_write(writes->items[i], terrain->min_y);
        if (!own->writers[at >> 12])
            own->writers[at >> 12] = SC_ARENA_NEW(&own->arena, uint16_t, SC_SECTION_BLOCKS);
        own->writers[at >> 12][at & 4095] |= (uint16_t)(1U << near);
    }
}

typedef struct {
    sc_order_evidence *evidence;
    const sc_decoration_run *run;
} addition;

static bool add_cell(void *context, size_t index, int32_t thread, sc_error *error) {
    const addition *self = context;
    const sc_decoration_run *run = self->run;
    int cell = (int)index, writers[SC_NEAR];
    const sc_tile_chunk *chunk = &run->tile->chunks[cell];
    cell_evidence *own = &self->evidence->cells[cell];
    if (run->decorations[cell])
        note_fingerprints(own, run->decorations[cell]);
    if (!sc_shows_order(chunk))
        return true;
    for (int left = sc_list_writers(run, cell, INT32_MAX, writers); left-- > 0;)
        note_writer(own, chunk->terrain,
                    &sc_part_written_by(run, cell, writers[left])->edits.blocks, writers[left]);
    note_matches(own, chunk->saved,
                 sc_assemble_final_chunk(run, cell, run->pool->workers[thread], 0).chunk);
    return true;
}

void sc_order_evidence_add(sc_order_evidence *evidence, const sc_decoration_run *run) {
    sc_run_tasks(run->tile->threads, (size_t)run->tile->count, add_cell, &(addition){evidence, run},
                 &(sc_error){0});
    sc_footprints_add(&evidence->footprints, run);
}

static int by_number(const void *a, const void *b) {
    return SC_COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

bool sc_some_order_matches(const sc_order_evidence *evidence, int cell, uint32_t at) {
    const cell_evidence *own = &evidence->cells[cell];
    if (own->never_matched.count == 0)
        return own->is_compared;
    return !bsearch(&at, own->never_matched.items, own->never_matched.count, sizeof at, by_number);
}

unsigned sc_writers_of(const sc_order_evidence *evidence, int cell, uint32_t at) {
    uint16_t *const *writers = evidence->cells[cell].writers;
    return writers && writers[at >> 12] ? writers[at >> 12][at & 4095] : 0;
}

bool sc_run_varies(const sc_order_evidence *evidence, int cell, size_t run) {
    return evidence->cells[cell].fingerprints.items[run] == VARIES;
}

static bool ores_show_first(const sc_order_evidence *evidence, const sc_decoration_run *run,
                            int first, int second) {
    sc_chunk_pos from = sc_cell_pos(run->tile, first), to = sc_cell_pos(run->tile, second);
    int far = (to.x - from.x + 2) * 5 + to.z - from.z + 2;
    return sc_area_contains(sc_area_around(from, 2), to) &&
           run->turns[first] < run->turns[second] &&
           evidence->votes[first].of_ores[far] >= SETTLING_VOTES;
}

// The veins of chunks that meet only at a corner seldom overlap, so a chunk between them counts
// too.
bool sc_surely_precedes(const sc_order_evidence *evidence, const sc_decoration_run *run, int first,
                        int second) {
    if (run->turns[first] >= run->turns[second])
        return false;
    for (int near = 0; near < SC_NEAR; near++) {
        int between = sc_cell_near(run->tile, first, near);
        if ((between == first || ores_show_first(evidence, run, first, between)) &&
            ores_show_first(evidence, run, between, second))
            return true;
    }
    return false;
}
