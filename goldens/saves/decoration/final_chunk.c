#include "goldens/saves/decoration/final_chunk.h"

#include "sim/base/workers.h"
#include "sim/world/heightmap.h"

sc_final_chunk sc_assemble_final_chunk(const sc_decoration_run *run, int cell,
                                       sc_decoration_worker *worker, int slot) {
    sc_chunk_buffer *into = &worker->final_chunks[slot];
    return (sc_final_chunk){sc_assemble_chunk(run, cell, INT32_MAX, into), into->last_writes};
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
