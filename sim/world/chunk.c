#include "sim/world/chunk.h"

#include "sim/world/stand_ins.h"

#include <simctl/version.h>

#include <assert.h>

const sc_game *sc_chunk_game(const sc_chunk *chunk) {
    const sc_game *game = sc_game_of_data_version(chunk->data_version);
    return game ? game : sc_default_game();
}

sc_chunk *sc_chunk_create(sc_chunk_pos pos, int32_t min_y, int32_t height) {
    assert(min_y % 16 == 0 && height % 16 == 0);
    sc_chunk *chunk = g_new(sc_chunk, 1);
    *chunk = (sc_chunk){
        .pos = pos, .data_version = SC_DATA_VERSION, .min_y = min_y, .section_count = height / 16};
    chunk->sections = g_new0(sc_section, chunk->section_count);
    return chunk;
}

static void *copy_if_any(sc_arena *arena, const void *source, size_t bytes) {
    return source ? sc_arena_copy(arena, source, bytes) : NULL;
}

static void copy_lists(sc_chunk *copy, const sc_chunk *chunk) {
    for (size_t i = 0; i < chunk->foreign_names.count; i++)
        SC_PUSH(copy->foreign_names, sc_arena_text(&copy->arena, chunk->foreign_names.items[i]));
    for (int kind = 0; kind < SC_TICK_KINDS; kind++) {
        for (size_t i = 0; i < chunk->ticks[kind].count; i++) {
            sc_saved_tick tick = chunk->ticks[kind].items[i];
            tick.type = sc_arena_text(&copy->arena, tick.type);
            SC_PUSH(copy->ticks[kind], tick);
        }
    }
    for (size_t i = 0; i < chunk->post_processing.count; i++)
        SC_PUSH(copy->post_processing, chunk->post_processing.items[i]);
}

sc_chunk *sc_chunk_copy(const sc_chunk *chunk) {
    sc_chunk *copy = sc_chunk_create(chunk->pos, chunk->min_y, chunk->section_count * 16);
    sc_arena *arena = &copy->arena;
    copy->status = chunk->status;
    copy->data_version = chunk->data_version;
    copy->inhabited_ticks = chunk->inhabited_ticks;
    copy->last_update = chunk->last_update;
    copy->biome_names = chunk->biome_names;
    copy->state_heightmaps = chunk->state_heightmaps;
    for (int32_t i = 0; i < chunk->section_count; i++) {
        copy->sections[i] = chunk->sections[i];
        copy->sections[i].blocks =
            g_memdup2(chunk->sections[i].blocks, SC_SECTION_BLOCKS * sizeof(sc_state));
        copy->sections[i].true_states = copy_if_any(arena, chunk->sections[i].true_states,
                                                    SC_SECTION_BLOCKS * sizeof(sc_state));
    }
    for (int kind = 0; kind < SC_HEIGHTMAP_KINDS; kind++)
        copy->heightmaps[kind] =
            copy_if_any(arena, chunk->heightmaps[kind], SC_COLUMNS * sizeof(int16_t));
    for (int kind = 0; kind < SC_LIGHT_KINDS && chunk->light[kind]; kind++) {
        copy->light[kind] = SC_ARENA_NEW(arena, uint8_t *, (size_t)chunk->section_count + 2);
        for (int32_t i = 0; i < chunk->section_count + 2; i++)
            copy->light[kind][i] = copy_if_any(arena, chunk->light[kind][i], SC_LIGHT_BYTES);
    }
    copy_lists(copy, chunk);
    copy->block_entities = sc_nbt_copy(arena, chunk->block_entities);
    copy->entities = sc_nbt_copy(arena, chunk->entities);
    copy->settled_pieces = sc_nbt_copy(arena, chunk->settled_pieces);
    copy->structures = sc_nbt_copy(arena, chunk->structures);
    copy->knows_entities = chunk->knows_entities;
    copy->knows_structures = chunk->knows_structures;
    return copy;
}

void sc_chunk_drop_blocks(sc_chunk *chunk) {
    for (int32_t i = 0; i < chunk->section_count; i++) {
        g_free(g_steal_pointer(&chunk->sections[i].blocks));
        chunk->sections[i].true_states = NULL;
        chunk->sections[i].uniform = SC_AIR;
    }
}

void sc_chunk_free(sc_chunk *chunk) {
    if (!chunk)
        return;
    sc_chunk_drop_blocks(chunk);
    for (int kind = 0; kind < SC_TICK_KINDS; kind++)
        SC_LIST_FREE(chunk->ticks[kind]);
    g_free(chunk->sections);
    SC_LIST_FREE(chunk->foreign_names);
    SC_LIST_FREE(chunk->post_processing);
    sc_arena_free(&chunk->arena);
    g_free(chunk);
}

sc_state *sc_section_expand(sc_section *section) {
    if (section->blocks)
        return section->blocks;
    sc_state *blocks = g_new(sc_state, SC_SECTION_BLOCKS), uniform = section->uniform;
    for (int i = 0; i < SC_SECTION_BLOCKS; i++)
        blocks[i] = uniform;
    section->blocks = blocks;
    return blocks;
}

void sc_chunk_append_state_name(GString *out, const sc_chunk *chunk, sc_state state) {
    if (state < SC_STATE_COUNT)
        sc_state_append_name(out, state);
    else
        g_string_append(out, chunk->foreign_names.items[state - SC_STATE_COUNT]);
}

static void unpack_layer(uint8_t *restrict levels, const uint8_t *restrict nibbles) {
    for (size_t i = 0; i < SC_COLUMNS / 2; i++) {
        levels[2 * i] = nibbles[i] & 15;
        levels[2 * i + 1] = nibbles[i] >> 4;
    }
}

void sc_chunk_read_light(const sc_chunk *chunk, sc_light_kind kind, int32_t section,
                         uint8_t *levels) {
    // A section that stores no sky light repeats the bottom layer of the next stored array above
    // it, or is fully lit if there is none.
    int32_t own = section + 1, stored = own;
    while (kind == SC_LIGHT_LAYER_SKY && !chunk->light[kind][stored] &&
           stored <= chunk->section_count)
        stored++;
    const uint8_t *nibbles = chunk->light[kind][stored];
    if (!nibbles) {
        memset(levels, kind == SC_LIGHT_LAYER_SKY ? 15 : 0, SC_SECTION_BLOCKS);
        return;
    }
    for (size_t y = 0; y < 16; y++)
        unpack_layer(levels + y * SC_COLUMNS, nibbles + (stored == own ? y * SC_COLUMNS / 2 : 0));
}

sc_chunk_pos sc_chunk_position(const sc_chunk *chunk) {
    return chunk->pos;
}

size_t sc_chunk_block_name(const sc_chunk *chunk, int32_t x, int32_t y, int32_t z, char *text,
                           size_t capacity) {
    g_autoptr(GString) name = g_string_new("");
    sc_chunk_append_state_name(name, chunk, sc_chunk_true_state(chunk, (sc_pos){x, y, z}));
    return capacity ? g_strlcpy(text, name->str, capacity) : name->len;
}
