// Writes a chunk as NBT, in the layout that chunk_nbt.h describes. The bytes go straight into a
// buffer, with no tree of tags in between. Palettes are in order of first appearance, so
// equal chunks give equal bytes.
#include "corpus/anvil/chunk_nbt.h"

#include "corpus/digests/palette.h"
#include "sim/data/game/pack_changes.h"
#include "sim/data/identifier.h"
#include "sim/data/state_nbt.h"
#include "sim/world/heightmap.h"
#include "sim/world/status.h"

// Writes a long array with as many cells in each long as fit whole, the first in the lowest bits.
static void put_packed(GString *out, const char *name, const uint16_t *cells, size_t count,
                       int bits) {
    size_t per_long = (size_t)(64 / bits);
    uint8_t *bytes = sc_nbt_put_array(out, name, SC_NBT_LONG_ARRAY, sc_longs_for(count, bits));
    for (size_t first = 0; first < count; first += per_long, bytes += 8) {
        uint64_t word = 0;
        for (size_t i = MIN(first + per_long, count); i-- > first;)
            word = word << bits | cells[i];
        sc_store_big_endian(bytes, word, 8);
    }
}

// Writes a palette entry by taking the text "name[key=value,...]" apart, which works for a foreign
// state too. It is an element of a list, so the compound has an end but no header.
static void put_state(GString *out, const sc_chunk *chunk, sc_state state) {
    g_autoptr(GString) name = g_string_new("");
    sc_chunk_append_state_name(name, chunk, state);
    sc_state_keys keys = sc_state_keys_of(sc_chunk_format(chunk));
    char *rest = NULL;
    sc_nbt_put_text(out, keys.name, strtok_r(name->str, "[", &rest));
    if (*rest) {
        sc_nbt_begin_compound(out, keys.properties);
        for (const char *key; (key = strtok_r(NULL, "=", &rest));)
            sc_nbt_put_text(out, key, strtok_r(NULL, ",]", &rest));
        sc_nbt_end_compound(out);
    }
    sc_nbt_end_compound(out);
}

// Returns whether the chunk's version writes the state as its block's bare name.
static bool is_bare(const sc_chunk *chunk, sc_state state) {
    return sc_game_has(sc_chunk_format(chunk), SC_STATES_BY_ID) && state < SC_STATE_COUNT &&
           state == sc_default_state(sc_state_block[state]);
}

// A palette of bare names alone is a list of strings. In any other, each bare name is wrapped.
static void put_states(GString *out, const sc_chunk *chunk, const sc_palette *palette) {
    bool has_compounds = false;
    for (size_t i = 0; i < palette->count; i++)
        has_compounds |= !is_bare(chunk, palette->values[i]);
    sc_nbt_begin_list(out, "palette", has_compounds ? SC_NBT_COMPOUND : SC_NBT_STRING,
                      palette->count);
    for (size_t i = 0; i < palette->count; i++) {
        sc_state state = palette->values[i];
        if (!is_bare(chunk, state)) {
            put_state(out, chunk, state);
            continue;
        }
        g_autofree char *name = sc_identifier(sc_state_info(state)->name);
        sc_nbt_put_text(out, has_compounds ? "" : NULL, name);
        if (has_compounds)
            sc_nbt_end_compound(out);
    }
}

static void put_blocks_and_biomes(GString *out, const sc_chunk *chunk, const sc_section *section) {
    sc_palette palette;
    sc_palette_of_blocks(&palette, section);
    sc_nbt_begin_compound(out, "block_states");
    put_states(out, chunk, &palette);
    if (palette.count > 1)
        put_packed(out, "data", palette.indices, palette.cells, MAX(sc_bits_for(palette.count), 4));
    sc_nbt_end_compound(out);
    if (!chunk->biome_names)
        return;
    sc_palette_of_biomes(&palette, section);
    sc_nbt_begin_compound(out, "biomes");
    sc_nbt_begin_list(out, "palette", SC_NBT_STRING, palette.count);
    for (size_t i = 0; i < palette.count; i++)
        sc_nbt_put_text(out, NULL, chunk->biome_names[palette.values[i]]);
    if (palette.count > 1)
        put_packed(out, "data", palette.indices, palette.cells, sc_bits_for(palette.count));
    sc_nbt_end_compound(out);
}

// Returns the stored light of a section, or NULL. `section` runs from -1 to the section count.
static const uint8_t *light_in(const sc_chunk *chunk, sc_light_kind kind, int32_t section) {
    return chunk->light[kind] ? chunk->light[kind][section + 1] : NULL;
}

static bool has_light(const sc_chunk *chunk, int32_t section) {
    return light_in(chunk, SC_LIGHT_LAYER_BLOCK, section) ||
           light_in(chunk, SC_LIGHT_LAYER_SKY, section);
}

static void put_sections(GString *out, const sc_chunk *chunk) {
    // The sections just below and above the blocks are written only if they hold light.
    int32_t first = has_light(chunk, -1) ? -1 : 0, end = chunk->section_count;
    if (has_light(chunk, end))
        end++;
    sc_nbt_begin_list(out, "sections", SC_NBT_COMPOUND, (size_t)(end - first));
    for (int32_t i = first; i < end; i++) {
        sc_nbt_put_integer(out, "Y", SC_NBT_BYTE, chunk->min_y / 16 + i);
        if (i >= 0 && i < chunk->section_count)
            put_blocks_and_biomes(out, chunk, &chunk->sections[i]);
        for (sc_light_kind kind = 0; kind < SC_LIGHT_KINDS; kind++) {
            const uint8_t *nibbles = light_in(chunk, kind, i);
            if (nibbles)
                memcpy(sc_nbt_put_array(out, kind == SC_LIGHT_LAYER_SKY ? "SkyLight" : "BlockLight",
                                        SC_NBT_BYTE_ARRAY, SC_LIGHT_BYTES),
                       nibbles, SC_LIGHT_BYTES);
        }
        sc_nbt_end_compound(out);
    }
}

// Heights are stored above the chunk's lowest y, in enough bits for the chunk's full height.
static void put_heightmaps(GString *out, const sc_chunk *chunk) {
    sc_nbt_begin_compound(out, "Heightmaps");
    for (int kind = 0; kind < SC_HEIGHTMAP_KINDS; kind++) {
        if (!chunk->heightmaps[kind])
            continue;
        uint16_t heights[SC_COLUMNS], highest = (uint16_t)(chunk->section_count * 16);
        for (int i = 0; i < SC_COLUMNS; i++) {
            heights[i] = (uint16_t)(chunk->heightmaps[kind][i] - chunk->min_y);
            highest = MAX(highest, heights[i]);
        }
        put_packed(out, sc_heightmap_names[kind], heights, SC_COLUMNS,
                   sc_bits_for((size_t)highest + 1));
    }
    sc_nbt_end_compound(out);
}

static void put_ticks(GString *out, const char *name, const sc_saved_tick *ticks, size_t count) {
    sc_nbt_begin_list(out, name, SC_NBT_COMPOUND, count);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *type = sc_identifier(ticks[i].type);
        sc_nbt_put_text(out, "i", type);
        sc_nbt_put_integer(out, "x", SC_NBT_INT, ticks[i].pos.x);
        sc_nbt_put_integer(out, "y", SC_NBT_INT, ticks[i].pos.y);
        sc_nbt_put_integer(out, "z", SC_NBT_INT, ticks[i].pos.z);
        sc_nbt_put_integer(out, "t", SC_NBT_INT, ticks[i].delay_ticks);
        sc_nbt_put_integer(out, "p", SC_NBT_INT, ticks[i].priority);
        sc_nbt_end_compound(out);
    }
}

// Writes the blocks that are marked for post-processing: a list of shorts for each section, each
// with x, y and z in four bits from the low end.
static void put_post_processing(GString *out, const sc_chunk *chunk) {
    g_autoptr(GString) shorts = g_string_new("");
    sc_nbt_begin_list(out, "PostProcessing", SC_NBT_LIST, (size_t)chunk->section_count);
    for (int32_t section = 0; section < chunk->section_count; section++) {
        g_string_truncate(shorts, 0);
        for (size_t i = 0; i < chunk->post_processing.count; i++) {
            sc_pos pos = chunk->post_processing.items[i];
            if ((pos.y - chunk->min_y) >> 4 == section)
                sc_put_big_endian(
                    shorts, (uint64_t)((pos.x & 15) | (pos.y & 15) << 4 | (pos.z & 15) << 8), 2);
        }
        sc_nbt_begin_list(out, NULL, SC_NBT_SHORT, shorts->len / 2);
        sc_put_bytes(out, shorts->str, shorts->len);
    }
}

// Writes a list, or an empty one if `list` is NULL.
static void put_list(GString *out, const char *name, const sc_nbt *list) {
    if (list)
        sc_nbt_put_tree(out, name, list, NULL);
    else
        sc_nbt_begin_list(out, name, SC_NBT_COMPOUND, 0);
}

static GString *begin_chunk(const sc_chunk *chunk) {
    GString *out = g_string_new("");
    sc_nbt_begin_compound(out, "");
    sc_nbt_put_integer(out, "DataVersion", SC_NBT_INT, chunk->data_version);
    return out;
}

GString *sc_entities_to_nbt(const sc_chunk *chunk) {
    GString *out = begin_chunk(chunk);
    uint8_t *position = sc_nbt_put_array(out, "Position", SC_NBT_INT_ARRAY, 2);
    sc_store_big_endian(position, (uint32_t)chunk->pos.x, 4);
    sc_store_big_endian(position + 4, (uint32_t)chunk->pos.z, 4);
    put_list(out, "Entities", chunk->entities);
    sc_nbt_end_compound(out);
    return out;
}

GString *sc_chunk_to_nbt(const sc_chunk *chunk, bool with_entities) {
    if (chunk->section_count == 0)
        return sc_entities_to_nbt(chunk);
    GString *out = begin_chunk(chunk);
    g_autofree char *status = sc_identifier(sc_chunk_status_name(chunk));
    sc_nbt_put_integer(out, "xPos", SC_NBT_INT, chunk->pos.x);
    sc_nbt_put_integer(out, "yPos", SC_NBT_INT, chunk->min_y / 16);
    sc_nbt_put_integer(out, "zPos", SC_NBT_INT, chunk->pos.z);
    sc_nbt_put_text(out, "Status", status);
    sc_nbt_put_integer(out, "LastUpdate", SC_NBT_LONG, chunk->last_update);
    sc_nbt_put_integer(out, "InhabitedTime", SC_NBT_LONG, chunk->inhabited_ticks);
    if (chunk->light[SC_LIGHT_LAYER_BLOCK])
        sc_nbt_put_integer(out, "isLightOn", SC_NBT_BYTE, 1);
    put_sections(out, chunk);
    put_heightmaps(out, chunk);
    put_ticks(out, "block_ticks", chunk->ticks[SC_BLOCK_TICKS].items,
              chunk->ticks[SC_BLOCK_TICKS].count);
    put_ticks(out, "fluid_ticks", chunk->ticks[SC_FLUID_TICKS].items,
              chunk->ticks[SC_FLUID_TICKS].count);
    put_post_processing(out, chunk);
    put_list(out, "block_entities", chunk->block_entities);
    if (with_entities && chunk->knows_entities)
        put_list(out, "entities", chunk->entities);
    if (chunk->structures)
        sc_nbt_put_tree(out, "structures", chunk->structures, NULL);
    sc_nbt_end_compound(out);
    return out;
}
