#include "goldens/captures/steel_hash.h"

#include "sim/data/game/presence.h"
#include "sim/data/identifier.h"

static sc_digest_text finish(sc_hasher *hasher) {
    sc_hash hash = sc_hasher_finish(hasher);
    sc_digest_text hex = sc_hash_hex(&hash);
    hex.text[(size_t)2 * SC_MD5_BYTES] = '\0';
    sc_hasher_free(hasher);
    return hex;
}

static bool is_all_air(const sc_section *section) {
    // A section with no array is one state throughout.
    for (int32_t i = 0; i < (section->blocks ? SC_SECTION_BLOCKS : 1); i++)
        if (!sc_state_has(sc_section_get(section, i), SC_IS_AIR))
            return false;
    return true;
}

sc_digest_text sc_steel_block_hash(const sc_chunk *chunk, const sc_game *game) {
    sc_hasher *hasher = sc_hasher_create(SC_MD5);
    uint32_t ids[SC_SECTION_BLOCKS];
    for (int32_t y = 0; y < chunk->section_count; y++) {
        if (is_all_air(&chunk->sections[y])) {
            sc_hasher_add(hasher, "", 1);
            continue;
        }
        for (int32_t i = 0; i < SC_SECTION_BLOCKS; i++)
            ids[i] = GUINT32_TO_BE(sc_wire_id(game, sc_section_get(&chunk->sections[y], i)));
        sc_hasher_add(hasher, ids, sizeof ids);
    }
    return finish(hasher);
}

sc_digest_text sc_steel_biome_hash(const sc_chunk *chunk) {
    g_autoptr(GString) bytes = g_string_new("");
    for (int32_t y = 0; y < chunk->section_count; y++) {
        g_string_append_c(bytes, (char)((chunk->min_y >> 4) + y));
        for (int i = 0; i < SC_SECTION_BIOMES; i++)
            g_string_append(bytes, sc_short_name(chunk->biome_names[chunk->sections[y].biomes[i]]));
    }
    sc_hasher *hasher = sc_hasher_create(SC_MD5);
    sc_hasher_add(hasher, bytes->str, bytes->len);
    return finish(hasher);
}

// The byte that starts each light section. Only a STORED one is followed by its values.
enum { ABSENT, DARK, STORED };

static uint8_t form_of(const uint8_t *nibbles) {
    static const uint8_t dark[SC_LIGHT_BYTES];
    if (!nibbles)
        return ABSENT;
    return memcmp(nibbles, dark, sizeof dark) == 0 ? DARK : STORED;
}

static void add_light_layer(sc_hasher *hasher, const sc_chunk *chunk, sc_light_kind kind) {
    uint8_t layer_id = kind == SC_LIGHT_LAYER_BLOCK ? 1 : 0;
    sc_hasher_add(hasher, &layer_id, 1);
    for (int32_t i = 0; i < chunk->section_count + 2; i++) {
        const uint8_t *nibbles = chunk->light[kind] ? chunk->light[kind][i] : NULL;
        uint8_t form = form_of(nibbles);
        sc_hasher_add(hasher, &form, 1);
        if (form == STORED)
            sc_hasher_add(hasher, nibbles, SC_LIGHT_BYTES);
    }
}

sc_digest_text sc_steel_light_hash(const sc_chunk *chunk) {
    sc_hasher *hasher = sc_hasher_create(SC_MD5);
    int32_t range[] = {GINT32_TO_BE((chunk->min_y >> 4) - 1),
                       GINT32_TO_BE(chunk->section_count + 2)};
    sc_hasher_add(hasher, range, sizeof range);
    add_light_layer(hasher, chunk, SC_LIGHT_LAYER_SKY);
    add_light_layer(hasher, chunk, SC_LIGHT_LAYER_BLOCK);
    return finish(hasher);
}
