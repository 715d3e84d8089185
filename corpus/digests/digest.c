// Each put_ function here appends the bytes that docs/digests.md defines for a layer, and those
// bytes are then hashed. Most of a chunk is runs of equal sections, such as air or unlit rock, so a
// section that equals one below it takes over that hash.
#include "corpus/digests/digest.h"

#include "sim/world/heightmap.h"

sc_digest *sc_digest_create(int32_t first_section, int32_t section_count) {
    sc_digest *digest =
        g_malloc0(sizeof *digest + (size_t)section_count * sizeof digest->sections[0]);
    digest->first_section = first_section;
    digest->section_count = section_count;
    return digest;
}

void sc_digest_put_indices(GString *out, const sc_palette *restrict palette) {
    size_t cells = palette->cells;
    g_string_append_c(out, '\0');
    if (palette->count <= 256) {
        uint8_t *restrict bytes = sc_put_space(out, cells);
        for (size_t i = 0; i < cells; i++)
            bytes[i] = (uint8_t)palette->indices[i];
        return;
    }
    for (size_t i = 0; i < cells; i++)
        sc_put_big_endian(out, GUINT16_SWAP_LE_BE(palette->indices[i]), 2);
}

static void count_blocks(sc_census *census, const sc_chunk *chunk, const sc_palette *palette) {
    // A section of one state needs no counting.
    uint16_t uses[SC_SECTION_BLOCKS] = {palette->count == 1 ? SC_SECTION_BLOCKS : 0};
    for (size_t i = 0; palette->count > 1 && i < palette->cells; i++)
        uses[palette->indices[i]]++;
    for (size_t i = 0; i < palette->count; i++)
        sc_census_add(census, chunk, palette->values[i], uses[i]);
}

static void put_blocks(GString *out, const sc_chunk *chunk, int32_t section, sc_census *census) {
    sc_palette palette;
    sc_palette_of_blocks(&palette, &chunk->sections[section]);
    for (size_t i = 0; i < palette.count; i++) {
        sc_chunk_append_state_name(out, chunk, palette.values[i]);
        g_string_append_c(out, '\n');
    }
    if (census)
        count_blocks(census, chunk, &palette);
    sc_digest_put_indices(out, &palette);
}

static void put_biomes(GString *out, const sc_chunk *chunk, int32_t section) {
    sc_palette palette;
    sc_palette_of_biomes(&palette, &chunk->sections[section]);
    for (size_t i = 0; i < palette.count; i++)
        g_string_append_c(g_string_append(out, chunk->biome_names[palette.values[i]]), '\n');
    sc_digest_put_indices(out, &palette);
}

// The kinds are numbered in the order of their names. Heights are little-endian 16-bit numbers.
static void put_heightmaps(GString *out, const sc_chunk *chunk) {
    for (int kind = 0; kind < SC_HEIGHTMAP_KINDS; kind++) {
        if (!chunk->heightmaps[kind])
            continue;
        g_string_append_c(g_string_append(out, sc_heightmap_names[kind]), '\n');
        uint8_t *bytes = sc_put_space(out, (size_t)2 * SC_COLUMNS);
        for (size_t i = 0; i < SC_COLUMNS; i++)
            sc_store_big_endian(bytes + 2 * i,
                                GUINT16_SWAP_LE_BE((uint16_t)chunk->heightmaps[kind][i]), 2);
    }
}

static void put_items(GString *out, const sc_chunk *chunk, sc_layer layer) {
    sc_layer_items items = sc_layer_items_of(chunk, layer);
    for (size_t i = 0; i < items.count; i++)
        sc_put_bytes(out, items.items[i].bytes->str, items.items[i].bytes->len);
    sc_layer_items_free(&items);
}

static void put_layer(GString *out, const sc_chunk *chunk, sc_layer layer, int32_t section,
                      sc_census *census) {
    switch (layer) {
    case SC_LAYER_BLOCKS: put_blocks(out, chunk, section, census); break;
    case SC_LAYER_BIOMES: put_biomes(out, chunk, section); break;
    case SC_LAYER_BLOCK_LIGHT:
    case SC_LAYER_SKY_LIGHT:
        sc_chunk_read_light(chunk, sc_light_of_layer(layer), section,
                            sc_put_space(out, SC_SECTION_BLOCKS));
        break;
    case SC_LAYER_HEIGHTMAPS: put_heightmaps(out, chunk); break;
    case SC_LAYER_TICKS:
        for (sc_tick_kind kind = 0; kind < SC_TICK_KINDS; kind++)
            for (size_t i = 0; i < chunk->ticks[kind].count; i++)
                sc_append_tick_line(out, kind, &chunk->ticks[kind].items[i]);
        break;
    default: put_items(out, chunk, layer);
    }
}

static sc_hash hash_buffer(sc_hasher *hasher, const GString *bytes) {
    sc_hasher_add(hasher, bytes->str, bytes->len);
    return sc_hasher_finish(hasher);
}

sc_hash sc_digest_layer(sc_hasher *hasher, const sc_chunk *chunk, sc_layer layer, int32_t section) {
    g_autoptr(GString) bytes = g_string_sized_new(2 * SC_SECTION_BLOCKS - 1);
    put_layer(bytes, chunk, layer, section, NULL);
    return hash_buffer(hasher, bytes);
}

// Returns whether two sections are sure to have equal light. A chunk's light arrays start one
// section below its blocks, which is the reason for the + 1.
static bool same_light(const sc_chunk *chunk, sc_light_kind kind, int32_t section, int32_t other) {
    const uint8_t *own = chunk->light[kind][section + 1], *theirs = chunk->light[kind][other + 1];
    // Missing block light is all 0. Missing sky light is taken from the next stored array above, so
    // two
    // sections without it are sure to be equal only if they are adjacent.
    if (!own || !theirs)
        return own == theirs && (kind == SC_LIGHT_LAYER_BLOCK || other == section - 1);
    return memcmp(own, theirs, SC_LIGHT_BYTES) == 0;
}

// Returns whether two sections are sure to be equal in a layer. It may miss two that are equal but
// stored in different ways, which only costs time.
static bool same_section(const sc_chunk *chunk, sc_layer layer, int32_t section, int32_t other) {
    const sc_section *own = &chunk->sections[section], *theirs = &chunk->sections[other];
    if (layer == SC_LAYER_BIOMES)
        return memcmp(own->biomes, theirs->biomes, sizeof own->biomes) == 0;
    if (layer != SC_LAYER_BLOCKS)
        return same_light(chunk, sc_light_of_layer(layer), section, other);
    if (own->blocks && theirs->blocks)
        return memcmp(own->blocks, theirs->blocks, SC_SECTION_BLOCKS * sizeof(sc_state)) == 0;
    return !own->blocks && !theirs->blocks && own->uniform == theirs->uniform;
}

// Returns a section a little below that is equal in this layer, or -1 if there is none. Equal
// sections mostly come in a row, so only the next one down is tried. For block light it looks 8
// down, to find a dark section beyond a few lit ones.
static int32_t equal_below(const sc_chunk *chunk, sc_layer layer, int32_t section) {
    int32_t lowest = MAX(section - (layer == SC_LAYER_BLOCK_LIGHT ? 8 : 1), 0);
    for (int32_t other = section - 1; other >= lowest; other--)
        if (same_section(chunk, layer, section, other))
            return other;
    return -1;
}

// Returns how many digests a layer has in a chunk of that many sections.
static int32_t digest_count(sc_layer layer, int32_t section_count) {
    return layer < SC_SECTION_LAYERS ? section_count : 1;
}

sc_digest *sc_digest_chunk(const sc_chunk *chunk, sc_census *census) {
    sc_digest *digest = sc_digest_create(chunk->min_y / 16, chunk->section_count);
    digest->status = chunk->status;
    digest->status_name = sc_chunk_status_name(chunk);
    digest->layers = sc_layers_of(chunk);
    sc_hasher *hasher = sc_hasher_create(SC_SHA256);
    g_autoptr(GString) bytes = g_string_sized_new(2 * SC_SECTION_BLOCKS - 1);
    SC_EACH_BIT (layer, digest->layers) {
        for (int32_t i = 0; i < digest_count((sc_layer)layer, chunk->section_count); i++) {
            int32_t equal = equal_below(chunk, (sc_layer)layer, i);
            // put_layer also counts the blocks, so a census needs it even for a repeated section.
            if (equal < 0 || (census && layer == SC_LAYER_BLOCKS))
                put_layer(g_string_truncate(bytes, 0), chunk, (sc_layer)layer, i, census);
            *sc_digest_hash_to_edit(digest, (sc_layer)layer, i) =
                equal < 0 ? hash_buffer(hasher, bytes) : digest->sections[equal][layer];
        }
    }
    // References follow from the structure starts of the chunks around, so they are left out of
    // this chunk's own digest.
    sc_layer_set layers = digest->layers;
    digest->layers &= ~(1U << SC_LAYER_STRUCTURE_REFERENCES);
    sc_digest_append_lines(g_string_truncate(bytes, 0), digest, "");
    digest->layers = layers;
    digest->whole = hash_buffer(hasher, bytes);
    sc_hasher_free(hasher);
    return digest;
}

void sc_digest_append_lines(GString *out, const sc_digest *digest, const char *indent) {
    g_string_append_printf(out, "%sstatus %s\n", indent, digest->status_name);
    SC_EACH_BIT (layer, digest->layers) {
        for (int32_t first = 0; first < digest_count((sc_layer)layer, digest->section_count);
             first++) {
            const sc_hash *hash = sc_digest_hash(digest, (sc_layer)layer, first);
            g_string_append(g_string_append(out, indent), sc_layer_names[layer]);
            if (layer < SC_SECTION_LAYERS) {
                // A run of equal digests shares one line, as FIRST..LAST.
                int32_t last = first;
                while (last + 1 < digest->section_count &&
                       sc_hash_equal(hash, &digest->sections[last + 1][layer]))
                    last++;
                sc_put_decimal(g_string_append_c(out, ' '), digest->first_section + first);
                if (last > first)
                    sc_put_decimal(g_string_append(out, ".."), digest->first_section + last);
                first = last;
            }
            g_string_append_c(out, ' ');
            g_string_append(out, sc_hash_hex(hash).text);
            g_string_append_c(out, '\n');
        }
    }
}

void sc_total_add(sc_hasher *total, sc_place place, const sc_hash *chunk_digest) {
    g_autofree char *line = g_strdup_printf("%s %d %d %s\n", place.dimension, place.pos.x,
                                            place.pos.z, sc_hash_hex(chunk_digest).text);
    sc_hasher_add(total, line, strlen(line));
}
