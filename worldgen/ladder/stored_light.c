#include "worldgen/ladder/stored_light.h"

static bool has_block(const sc_section *section) {
    for (int32_t i = 0; i < (section->blocks ? SC_SECTION_BLOCKS : 1); i++)
        if (!sc_state_has(sc_section_get(section, i), SC_IS_AIR))
            return true;
    return false;
}

// Section i has light array i + 1, since the arrays begin one section below the world.
sc_light_sections sc_light_sections_of(const sc_chunk *chunk) {
    sc_light_sections sections = {0};
    for (int32_t i = 0; i < chunk->section_count; i++)
        if (has_block(&chunk->sections[i]))
            sections.has[i] = sections.has[i + 1] = sections.has[i + 2] = true;
    return sections;
}

// Spells out the light of a section that has no array. Block light there is 0. Sky light comes
// straight down from the lowest layer of the nearest array above, and is 15 if there is none.
static uint8_t *implied_array(sc_arena *arena, sc_light_kind kind, const uint8_t *above) {
    enum { LAYER_BYTES = SC_COLUMNS / 2 }; // four bits for each block
    uint8_t *array = sc_arena_alloc(arena, SC_LIGHT_BYTES);
    if (kind != SC_LIGHT_LAYER_SKY)
        return array;
    if (!above) {
        memset(array, 0xFF, SC_LIGHT_BYTES);
        return array;
    }
    for (int32_t at = 0; at < SC_LIGHT_BYTES; at += LAYER_BYTES)
        memcpy(array + at, above, LAYER_BYTES);
    return array;
}

void sc_keep_light_in(sc_chunk *chunk, const sc_light_sections *sections) {
    for (sc_light_kind kind = 0; kind < SC_LIGHT_KINDS && chunk->light[kind]; kind++) {
        uint8_t **old = chunk->light[kind], *above = NULL;
        chunk->light[kind] =
            SC_ARENA_NEW(&chunk->arena, uint8_t *, (size_t)chunk->section_count + 2);
        for (int32_t i = chunk->section_count + 1; i >= 0; i--) {
            if (sections->has[i])
                chunk->light[kind][i] = old[i] ? old[i] : implied_array(&chunk->arena, kind, above);
            above = old[i] ? old[i] : above;
        }
    }
}
