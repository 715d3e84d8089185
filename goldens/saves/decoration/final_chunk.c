#include "goldens/saves/decoration/final_chunk.h"

#include "goldens/saves/readonly_view.h"
#include "sim/base/workers.h"
#include "sim/world/heightmap.h"

// A chunk whose marked blocks are being updated.
typedef struct {
    const sc_decoration_run *run;
    int cell;
    sc_decoration_worker *worker;
    sc_chunk *chunk;
    sc_readonly_view view; // a neighbour is assembled only once a mark lies against it
} post_processing;

// Generation marks blocks for post-processing, and the game updates each from the shapes of its
// neighbours when the chunk starts to tick. It also lets marked fluids flow, which is left out
// here.
static void post_process(post_processing *self, const sc_pos *marks, size_t count) {
    for (size_t i = 0; i < count; i++) {
        sc_pos pos = marks[i];
        sc_state state = sc_chunk_get(self->chunk, pos.x, pos.y, pos.z);
        if (sc_family_of(state) == SC_FAMILY_LIQUID || sc_state_has(state, SC_IS_AIR))
            continue;
        SC_EACH_HORIZONTAL (side) {
            int near = sc_near_of(&self->view, sc_step(pos, side));
            if (self->view.chunks[near])
                continue;
            int neighbour = sc_cell_near(self->run->tile, self->cell, near);
            self->view.chunks[near] =
                sc_assemble_chunk(self->run, neighbour, INT32_MAX, &self->worker->around[near]);
        }
        sc_state updated = sc_readonly_view_update_shape(&self->view, pos, state);
        sc_chunk_set(self->chunk, pos.x, pos.y, pos.z, updated);
    }
}

sc_final_chunk sc_assemble_final_chunk(const sc_decoration_run *run, int cell,
                                       sc_decoration_worker *worker, int slot) {
    const sc_chunk *saved = run->tile->chunks[cell].saved,
                   *terrain = run->tile->chunks[cell].terrain;
    sc_chunk_buffer *into = &worker->final_chunks[slot];
    sc_final_chunk result = {sc_assemble_chunk(run, cell, INT32_MAX, into), into->last_writes};
    // A saved chunk that still has its marks was never post-processed.
    if (saved->status < SC_STATUS_FULL || saved->post_processing.count)
        return result;
    post_processing self = {.run = run, .cell = cell, .worker = worker, .chunk = result.chunk};
    sc_readonly_view_open(&self.view, run->tile, cell);
    self.view.chunks[SC_NEAR_SELF] = result.chunk;
    post_process(&self, terrain->post_processing.items, terrain->post_processing.count);
    int writers[SC_NEAR], count = sc_list_writers(run, cell, INT32_MAX, writers);
    for (int i = 0; i < count; i++) {
        const sc_positions *marks = &sc_part_written_by(run, cell, writers[i])->edits.marks;
        post_process(&self, marks->items, marks->count);
    }
    return result;
}

// A turn that wrote nothing here is left out, so that its place in the order makes no difference.
uint64_t sc_final_chunk_hash(const sc_decoration_run *run, int cell) {
    int writers[SC_NEAR], count = sc_list_writers(run, cell, INT32_MAX, writers);
    uint64_t hash = 1;
    for (int i = 0; i < count; i++) {
        uint64_t part = sc_part_written_by(run, cell, writers[i])->hash;
        if (part)
            hash = sc_mix_stafford13(hash + part);
    }
    return hash;
}

static bool keep_generated_chunk(void *context, size_t index, int32_t thread, sc_error *error) {
    const sc_decoration_run *run = context;
    int cell = (int)index, writers[SC_NEAR];
    sc_tile_chunk *kept = &run->tile->chunks[cell];
    if (!kept->terrain)
        return true;
    sc_chunk *chunk = kept->generated = sc_chunk_copy(kept->terrain);
    if (chunk->status < SC_STATUS_CARVERS)
        return true;
    int count = sc_list_writers(run, cell, INT32_MAX, writers);
    for (int i = 0; i < count; i++) {
        const sc_edits *edits = &sc_part_written_by(run, cell, writers[i])->edits;
        sc_edits_write_blocks(&edits->blocks, chunk);
        sc_edits_copy_lists(edits, chunk);
    }
    sc_edits_finish(chunk);
    sc_heightmaps_compute_live(chunk);
    return true;
}

void sc_keep_generated_chunks(const sc_decoration_run *run) {
    sc_decoration_run shared = *run;
    sc_run_tasks(run->tile->threads, (size_t)run->tile->count, keep_generated_chunk, &shared,
                 &(sc_error){0});
}
