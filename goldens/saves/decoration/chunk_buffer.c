#include "goldens/saves/decoration/chunk_buffer.h"

#include "goldens/saves/block_index.h"
#include "sim/world/heightmap.h"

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

// Returns the state that was there.
static sc_state write_block(sc_chunk *chunk, sc_logged_write write) {
    sc_section *section = &chunk->sections[write.at >> 12];
    sc_state *blocks = section->blocks ? section->blocks : sc_section_expand(section),
             old = blocks[write.at & 4095];
    blocks[write.at & 4095] = write.state;
    return old;
}

// Of the four live heightmaps, the lowest is always OCEAN_FLOOR or MOTION_BLOCKING_NO_LEAVES. Most
// writes are of ore far below both, and can change none of them.
void sc_chunk_buffer_write(sc_chunk_buffer *into, const sc_logged_write *writes, size_t count) {
    const int16_t *floors = into->heights[SC_OCEAN_FLOOR],
                  *tops = into->heights[SC_MOTION_BLOCKING_NO_LEAVES];
    sc_chunk *chunk = into->chunk;
    for (size_t i = 0; i < count; i++) {
        sc_logged_write write = writes[i];
        sc_state old = write_block(chunk, write);
        int32_t above = chunk->min_y + (int32_t)(write.at >> 8) + 1;
        if (above >= MIN(floors[write.at & 255], tops[write.at & 255]) &&
            sc_heightmaps_distinguish(old, write.state))
            sc_heightmaps_update_live(chunk, sc_pos_at_index(chunk, write.at));
    }
}

void sc_chunk_buffer_write_tracked(sc_chunk_buffer *into, const sc_logged_write *writes,
                                   size_t count, int writer) {
    for (size_t i = 0; i < count; i++) {
        write_block(into->chunk, writes[i]);
        into->last_writes[writes[i].at] =
            (sc_last_write){(uint16_t)(writer + 1), writes[i].feature};
    }
}
