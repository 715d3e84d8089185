#include "goldens/saves/tile_blocks.h"

const sc_chunk *sc_best_known_chunk(const sc_tile *tile, sc_chunk_pos pos) {
    const sc_tile_chunk *chunk = sc_tile_chunk_at(tile, pos);
    if (!chunk)
        return NULL;
    bool has_blocks = chunk->saved && chunk->saved->status >= SC_STATUS_CARVERS;
    return has_blocks ? chunk->saved : chunk->generated;
}

static sc_state block_of(const sc_chunk *chunk, sc_pos pos) {
    return chunk ? sc_known_state(sc_chunk_get(chunk, pos.x, pos.y, pos.z)) : SC_AIR;
}

sc_state sc_saved_block(const sc_tile *tile, sc_pos pos) {
    return block_of(sc_best_known_chunk(tile, sc_chunk_of(pos)), pos);
}

sc_state sc_generated_block(const sc_tile *tile, sc_pos pos) {
    const sc_tile_chunk *chunk = sc_tile_chunk_at(tile, sc_chunk_of(pos));
    if (!chunk)
        return SC_AIR;
    return block_of(chunk->generated ? chunk->generated : chunk->saved, pos);
}

// Equal blocks come in long runs, and counting a run at once is much faster than counting each.
static void count_section(sc_block_counts *counts, const sc_section *section) {
    for (int32_t first = 0, end = 0; first < SC_SECTION_BLOCKS; first = end) {
        sc_state state = sc_section_get(section, first);
        end = section->blocks ? first + 1 : SC_SECTION_BLOCKS;
        while (end < SC_SECTION_BLOCKS && section->blocks[end] == state)
            end++;
        counts->of[sc_state_block[sc_known_state(state)]] += (uint32_t)(end - first);
    }
}

void sc_count_chunk_blocks(sc_block_counts *counts, const sc_chunk *chunk) {
    for (int32_t i = 0; i < chunk->section_count; i++)
        count_section(counts, &chunk->sections[i]);
}

sc_block_set sc_kinds_of_block_in(const sc_chunk *chunk) {
    sc_block_counts counts = {0};
    sc_block_set blocks = {0};
    sc_count_chunk_blocks(&counts, chunk);
    for (int block = 0; block < SC_BLOCK_COUNT; block++)
        if (counts.of[block])
            sc_block_set_add(&blocks, sc_default_state((sc_block)block));
    return blocks;
}
