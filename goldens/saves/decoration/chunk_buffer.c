#include "goldens/saves/decoration/chunk_buffer.h"

#include "goldens/saves/block_index.h"

void sc_chunk_buffer_reset(sc_chunk_buffer *into, const sc_chunk *terrain) {
    sc_chunk *chunk = into->chunk;
    chunk->pos = terrain->pos;
    chunk->biome_names = terrain->biome_names;
    chunk->block_entities = chunk->entities = chunk->settled_pieces = NULL;
    chunk->post_processing.count = chunk->ticks[0].count = chunk->ticks[1].count = 0;
    sc_arena_free(&chunk->arena);
    for (int32_t i = 0; i < chunk->section_count; i++) {
        sc_state *allocated = chunk->sections[i].blocks;
        // A write expands its section, so a uniform one has no last writes to forget.
        if (allocated && into->last_writes)
            memset(into->last_writes + (ptrdiff_t)i * SC_SECTION_BLOCKS, 0,
                   SC_SECTION_BLOCKS * sizeof(sc_last_write));
        chunk->sections[i] = terrain->sections[i];
        if (!terrain->sections[i].blocks) {
            g_free(allocated);
            continue;
        }
        if (!allocated)
            allocated = g_new(sc_state, SC_SECTION_BLOCKS);
        memcpy(allocated, terrain->sections[i].blocks, SC_SECTION_BLOCKS * sizeof(sc_state));
        chunk->sections[i].blocks = allocated;
    }
    if (into->last_writes)
        return;
    for (int kind = 0; kind < SC_HEIGHTMAP_KINDS; kind++)
        chunk->heightmaps[kind] =
            memcpy(into->heights[kind], terrain->heightmaps[kind], sizeof into->heights[kind]);
}

static void write_tracked(sc_chunk_buffer *into, sc_logged_writes writes, sc_last_write last) {
    sc_chunk *chunk = into->chunk;
    for (size_t i = 0; i < writes.count; i++) {
        uint32_t at = sc_index_of_write(writes.items[i], chunk->min_y);
        sc_section *section = &chunk->sections[at >> 12];
        sc_state *blocks = section->blocks ? section->blocks : sc_section_expand(section);
        blocks[at & 4095] = writes.items[i].state;
        into->last_writes[at] = last;
    }
}

void sc_chunk_buffer_write(sc_chunk_buffer *into, const sc_decoration *turn, int near) {
    if (!into->last_writes) {
        sc_edits_write_blocks(&turn->parts[near].edits.blocks, into->chunk);
        return;
    }
    for (size_t run = 0; run < turn->features.count; run++)
        write_tracked(into, sc_writes_of_run(turn, run, near),
                      (sc_last_write){(uint16_t)(sc_opposite_near(near) + 1), (uint16_t)run});
}
