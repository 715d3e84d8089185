// Adding to the front of an NBT list is cheap, so a chunk's block entities and entities run from
// newest to oldest while edits arrive. sc_edits_finish reverses them.
#include "worldgen/features/edits.h"

#include "sim/data/identifier.h"
#include "sim/world/heightmap.h"
#include "worldgen/features/block_entity_defaults.h"

void sc_edits_clear(sc_edits *edits) {
    SC_LIST_FREE(edits->blocks);
    for (int kind = 0; kind < SC_TICK_KINDS; kind++)
        SC_LIST_FREE(edits->ticks[kind]);
    SC_LIST_FREE(edits->marks);
    SC_LIST_FREE(edits->block_entities);
    SC_LIST_FREE(edits->entities);
    SC_LIST_FREE(edits->settled_pieces);
    sc_arena_free(&edits->arena);
    *edits = (sc_edits){0};
}

sc_edits sc_edits_copy(const sc_edits *edits) {
    sc_edits copy = {0};
    for (size_t i = 0; i < edits->blocks.count; i++)
        SC_PUSH(copy.blocks, edits->blocks.items[i]);
    for (int kind = 0; kind < SC_TICK_KINDS; kind++)
        for (size_t i = 0; i < edits->ticks[kind].count; i++)
            SC_PUSH(copy.ticks[kind], edits->ticks[kind].items[i]);
    for (size_t i = 0; i < edits->marks.count; i++)
        SC_PUSH(copy.marks, edits->marks.items[i]);
    for (size_t i = 0; i < edits->block_entities.count; i++)
        SC_PUSH(copy.block_entities, sc_nbt_copy(&copy.arena, edits->block_entities.items[i]));
    for (size_t i = 0; i < edits->entities.count; i++)
        SC_PUSH(copy.entities, sc_nbt_copy(&copy.arena, edits->entities.items[i]));
    for (size_t i = 0; i < edits->settled_pieces.count; i++)
        SC_PUSH(copy.settled_pieces, sc_nbt_copy(&copy.arena, edits->settled_pieces.items[i]));
    return copy;
}

static void prepend(sc_chunk *chunk, sc_nbt **list, const sc_nbt *tag) {
    if (!*list)
        *list = sc_nbt_new(&chunk->arena, SC_NBT_LIST);
    sc_nbt_prepend(*list, sc_nbt_copy(&chunk->arena, tag));
}

void sc_edits_write_blocks(const sc_block_edits *edits, sc_chunk *chunk) {
    const int16_t *floor = chunk->heightmaps[SC_OCEAN_FLOOR],
                  *under_leaves = chunk->heightmaps[SC_MOTION_BLOCKING_NO_LEAVES];
    sc_section *sections = chunk->sections;
    int32_t min_y = chunk->min_y;
    for (size_t i = 0; i < edits->count; i++) {
        sc_block_edit edit = edits->items[i];
        sc_section *section = &sections[(edit.y - min_y) >> 4];
        sc_state *blocks = section->blocks ? section->blocks : sc_section_expand(section);
        blocks[(edit.y & 15) << 8 | edit.column] = edit.state;
        // A block deeper than the top of both these heightmaps can change none of the four live
        // ones, because the other two are never lower.
        if (edit.y + 1 >= MIN(floor[edit.column], under_leaves[edit.column]))
            sc_heightmaps_update_live(chunk, (sc_pos){edit.column & 15, edit.y, edit.column >> 4});
    }
}

void sc_edits_copy_lists(const sc_edits *edits, sc_chunk *chunk) {
    for (int kind = 0; kind < SC_TICK_KINDS; kind++)
        for (size_t i = 0; i < edits->ticks[kind].count; i++)
            SC_PUSH(chunk->ticks[kind], edits->ticks[kind].items[i]);
    for (size_t i = 0; i < edits->marks.count; i++)
        SC_PUSH(chunk->post_processing, edits->marks.items[i]);
    for (size_t i = 0; i < edits->block_entities.count; i++)
        prepend(chunk, &chunk->block_entities, edits->block_entities.items[i]);
    for (size_t i = 0; i < edits->entities.count; i++)
        prepend(chunk, &chunk->entities, edits->entities.items[i]);
    for (size_t i = 0; i < edits->settled_pieces.count; i++)
        prepend(chunk, &chunk->settled_pieces, edits->settled_pieces.items[i]);
}

void sc_edits_apply(sc_edits *edits, sc_chunk *chunk) {
    sc_edits_write_blocks(&edits->blocks, chunk);
    sc_edits_copy_lists(edits, chunk);
    sc_edits_clear(edits);
}

// The ticks that are kept go into a hash table with linear probing that is at most half full.
void sc_drop_repeated_ticks(sc_chunk *chunk, sc_tick_kind kind) {
    sc_saved_tick *ticks = chunk->ticks[kind].items;
    size_t count = chunk->ticks[kind].count, kept = 0, mask = 15;
    while (mask < 2 * count)
        mask = mask * 2 + 1;
    g_autofree uint32_t *slots = g_new0(uint32_t, mask + 1); // a tick's index plus one, or 0
    for (size_t i = 0; i < count; i++) {
        sc_pos pos = ticks[i].pos;
        size_t at = ((uint32_t)pos.y * 256 + (uint32_t)sc_column_index(pos.x, pos.z)) * 40503U >> 4;
        while (slots[at & mask] && !(sc_pos_equal(ticks[slots[at & mask] - 1].pos, pos) &&
                                     strcmp(ticks[slots[at & mask] - 1].type, ticks[i].type) == 0))
            at++;
        if (slots[at & mask])
            continue;
        ticks[kept++] = ticks[i];
        slots[at & mask] = (uint32_t)kept;
    }
    chunk->ticks[kind].count = kept;
}

// Whether a block entity still belongs to the block at its position, and is the first one offered
// for that position.
static bool is_current(const sc_chunk *chunk, const sc_nbt *tag, sc_pos_set *taken) {
    sc_pos pos = {(int32_t)sc_nbt_integer(tag, "x", 0), (int32_t)sc_nbt_integer(tag, "y", 0),
                  (int32_t)sc_nbt_integer(tag, "z", 0)};
    const char *type = sc_block_entity_type(sc_chunk_get(chunk, pos.x, pos.y, pos.z));
    return type && sc_names_vanilla(sc_nbt_text(tag, "id", ""), type) && sc_pos_set_add(taken, pos);
}

// Reverses the list, and returns NULL if it comes out empty. If `taken` is set, the list holds
// block entities, newest first, and only the current ones stay.
static sc_nbt *reversed(sc_chunk *chunk, const sc_nbt *list, sc_pos_set *taken) {
    sc_nbt *result = NULL;
    for (sc_nbt *tag = list ? list->first : NULL, *next; tag; tag = next) {
        next = g_steal_pointer(&tag->next);
        if (taken && !is_current(chunk, tag, taken))
            continue;
        if (!result)
            result = sc_nbt_new(&chunk->arena, SC_NBT_LIST);
        sc_nbt_prepend(result, tag);
    }
    return result;
}

void sc_edits_finish(sc_chunk *chunk) {
    g_auto(sc_pos_set) taken = {.order = SC_SET_ORDER_INSERTION};
    for (sc_tick_kind kind = 0; kind < SC_TICK_KINDS; kind++)
        sc_drop_repeated_ticks(chunk, kind);
    chunk->block_entities = reversed(chunk, chunk->block_entities, &taken);
    for (sc_nbt *tag = chunk->block_entities ? chunk->block_entities->first : NULL; tag;
         tag = tag->next)
        sc_complete_block_entity(sc_chunk_game(chunk), &chunk->arena, tag);
    chunk->entities = reversed(chunk, chunk->entities, NULL);
}
