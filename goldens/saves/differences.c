#include "goldens/saves/differences.h"

#include "sim/base/workers.h"

#include <stdlib.h>

static bool list_differences_of(void *context, size_t cell, int32_t thread, sc_error *error) {
    sc_tile_chunk *chunk = &((sc_tile *)context)->chunks[cell];
    chunk->differences.count = 0;
    if (!chunk->is_comparable || !chunk->generated)
        return true;
    SC_EACH_DIFFERENCE (at, chunk->saved, chunk->generated)
        SC_PUSH(chunk->differences,
                (sc_block_difference){.at = at,
                                      .generated = sc_state_at_index(chunk->generated, at),
                                      .saved = sc_state_at_index(chunk->saved, at)});
    return true;
}

void sc_list_differences(sc_tile *tile) {
    sc_run_tasks(tile->threads, (size_t)tile->count, list_differences_of, tile, &(sc_error){0});
}

static int by_index(const void *at, const void *difference) {
    return SC_COMPARE(*(const uint32_t *)at, ((const sc_block_difference *)difference)->at);
}

sc_block_difference *sc_find_difference(const sc_tile_chunk *chunk, uint32_t at) {
    if (chunk->differences.count == 0)
        return NULL;
    return bsearch(&at, chunk->differences.items, chunk->differences.count,
                   sizeof(sc_block_difference), by_index);
}

sc_block_difference *sc_find_difference_at(const sc_tile *tile, sc_pos pos) {
    const sc_tile_chunk *chunk = sc_tile_chunk_at(tile, sc_chunk_of(pos));
    if (!chunk || !chunk->saved || !sc_chunk_contains_y(chunk->saved, pos.y))
        return NULL;
    return sc_find_difference(chunk, sc_index_of_pos(chunk->saved, pos));
}

sc_difference sc_describe_difference(const sc_tile *tile, int cell,
                                     const sc_block_difference *difference, sc_arena *arena) {
    const sc_chunk *saved = tile->chunks[cell].saved;
    sc_difference where =
        sc_difference_at(tile->dimension->name, sc_pos_at_index(saved, difference->at));
    g_autoptr(GString) name = g_string_new("");
    sc_chunk_append_state_name(name, saved, difference->saved);
    where.expected = sc_arena_text(arena, name->str);
    sc_state_append_name(g_string_truncate(name, 0), difference->generated);
    where.actual = sc_arena_text(arena, name->str);
    where.subject = "blocks";
    return where;
}
