// The functions of simctl/chunk.h that hand a chunk's contents to a program.
#include "sim/data/nbt_json.h"
#include "sim/world/heightmap.h"
#include "sim/world/stand_ins.h"

// One more than the highest biome number in use. The chunk does not know how long its list of
// names is, since it may borrow the whole list of its generator.
static size_t biome_name_count(const sc_chunk *chunk) {
    size_t count = 0;
    for (int32_t i = 0; chunk->biome_names && i < chunk->section_count; i++)
        for (int cell = 0; cell < SC_SECTION_BIOMES; cell++)
            count = MAX(count, chunk->sections[i].biomes[cell] + (size_t)1);
    return count;
}

sc_chunk *sc_chunk_clone(const sc_chunk *chunk) {
    sc_chunk *copy = sc_chunk_copy(chunk);
    sc_chunk_remove_stand_ins(copy);
    if (!chunk->biome_names)
        return copy;
    size_t count = biome_name_count(chunk);
    const char **names = SC_ARENA_NEW(&copy->arena, const char *, count);
    for (size_t i = 0; i < count; i++)
        names[i] = sc_arena_text(&copy->arena, chunk->biome_names[i]);
    copy->biome_names = names;
    return copy;
}

sc_status sc_chunk_status(const sc_chunk *chunk) {
    return chunk->status;
}

int32_t sc_chunk_min_y(const sc_chunk *chunk) {
    return chunk->min_y;
}

int32_t sc_chunk_height(const sc_chunk *chunk) {
    return chunk->section_count * 16;
}

void sc_chunk_block_states(const sc_chunk *chunk, uint16_t *states) {
    for (int32_t i = 0; i < chunk->section_count; i++)
        for (int32_t index = 0; index < SC_SECTION_BLOCKS; index++)
            *states++ = sc_section_get(&chunk->sections[i], index);
}

char *sc_chunk_state_name(const sc_chunk *chunk, uint16_t state) {
    if (state >= SC_STATE_COUNT + chunk->foreign_names.count)
        return NULL;
    GString *name = g_string_new("");
    sc_chunk_append_state_name(name, chunk, state);
    return g_string_free(name, false);
}

bool sc_chunk_biomes(const sc_chunk *chunk, uint16_t *biomes) {
    if (!chunk->biome_names)
        return false;
    for (int32_t i = 0; i < chunk->section_count; i++)
        memcpy(biomes + i * SC_SECTION_BIOMES, chunk->sections[i].biomes,
               sizeof chunk->sections[i].biomes);
    return true;
}

const char *sc_chunk_biome_name(const sc_chunk *chunk, uint16_t biome) {
    for (int32_t i = 0; chunk->biome_names && i < chunk->section_count; i++)
        for (int cell = 0; cell < SC_SECTION_BIOMES; cell++)
            if (chunk->sections[i].biomes[cell] == biome)
                return chunk->biome_names[biome];
    return NULL;
}

static bool read_light(const sc_chunk *chunk, sc_light_kind kind, uint8_t *levels) {
    if (!chunk->light[kind])
        return false;
    for (int32_t i = 0; i < chunk->section_count; i++)
        sc_chunk_read_light(chunk, kind, i, levels + (size_t)i * SC_SECTION_BLOCKS);
    return true;
}

bool sc_chunk_block_light(const sc_chunk *chunk, uint8_t *levels) {
    return read_light(chunk, SC_LIGHT_LAYER_BLOCK, levels);
}

bool sc_chunk_sky_light(const sc_chunk *chunk, uint8_t *levels) {
    return read_light(chunk, SC_LIGHT_LAYER_SKY, levels);
}

bool sc_chunk_heights(const sc_chunk *chunk, const char *heightmap, int16_t *heights,
                      sc_error *error) {
    g_autoptr(GString) known = g_string_new("");
    for (int kind = 0; kind < SC_HEIGHTMAP_KINDS; kind++) {
        if (!chunk->heightmaps[kind])
            continue;
        if (g_ascii_strcasecmp(heightmap, sc_heightmap_names[kind]) == 0) {
            memcpy(heights, chunk->heightmaps[kind], SC_COLUMNS * sizeof *heights);
            return true;
        }
        g_string_append_printf(known, "%s%s", known->len ? ", " : "", sc_heightmap_names[kind]);
    }
    return sc_fail(error, "chunk (%d, %d) has no heightmap \"%s\"; it has %s", chunk->pos.x,
                   chunk->pos.z, heightmap, known->len ? known->str : "none");
}

char *sc_chunk_block_entities(const sc_chunk *chunk) {
    return sc_nbt_to_json(chunk->block_entities);
}

char *sc_chunk_entities(const sc_chunk *chunk) {
    return sc_nbt_to_json(chunk->entities);
}
