#include "corpus/bedrock/storage.h"

#include "sim/world/status.h"

static const sc_bedrock_value *map_value(sc_bedrock_mapping *mapping, const sc_chunk *chunk,
                                         sc_layer layer, uint16_t value) {
    switch (layer) {
    case SC_LAYER_BIOMES: return sc_bedrock_biome(mapping, chunk->biome_names[value]);
    case SC_LAYER_BEDROCK_1: return sc_bedrock_layer_1(mapping, value);
    default: return sc_bedrock_block(mapping, chunk, value);
    }
}

// Several of Java's values may become one of Bedrock's. Merging them keeps the order of first
// appearance.
void sc_storage_fill(sc_storage *storage, sc_bedrock_mapping *mapping, const sc_chunk *chunk,
                     sc_layer layer, int32_t section) {
    sc_palette *palette = &storage->palette;
    if (layer == SC_LAYER_BIOMES)
        sc_palette_of_biomes(palette, &chunk->sections[section]);
    else
        sc_palette_of_blocks(palette, &chunk->sections[section]);
    uint16_t merged[SC_SECTION_BLOCKS] = {0};
    size_t count = 0;
    for (size_t i = 0; i < palette->count; i++) {
        storage->values[count] = map_value(mapping, chunk, layer, palette->values[i]);
        while (storage->values[merged[i]] != storage->values[count])
            merged[i]++;
        if (merged[i] == count)
            count++;
    }
    for (size_t cell = 0; count < palette->count && cell < palette->cells; cell++)
        palette->indices[cell] = merged[palette->indices[cell]];
    palette->count = count;
}

static sc_hash hash_storage(const sc_storage *storage) {
    g_autoptr(GString) bytes = g_string_sized_new(2 * SC_SECTION_BLOCKS - 1);
    for (size_t i = 0; i < storage->palette.count; i++) {
        if (!storage->values[i]->is_known)
            return (sc_hash){0};
        g_string_append_c(g_string_append(bytes, storage->values[i]->text), '\n');
    }
    sc_digest_put_indices(bytes, &storage->palette);
    return sc_sha256(bytes->str, bytes->len);
}

static void count_blocks(sc_census *census, const sc_storage *storage) {
    uint16_t uses[SC_SECTION_BLOCKS] = {0};
    for (size_t cell = 0; cell < storage->palette.cells; cell++)
        uses[storage->palette.indices[cell]]++;
    for (size_t i = 0; i < storage->palette.count; i++)
        sc_census_add_named(census, storage->values[i]->text, uses[i]);
}

sc_digest *sc_digest_bedrock_chunk(sc_bedrock_mapping *mapping, const sc_chunk *chunk,
                                   sc_census *census) {
    sc_digest *digest = sc_digest_create(chunk->min_y / 16, chunk->section_count);
    digest->status = chunk->status;
    digest->status_name = sc_chunk_status_name(chunk);
    digest->layers = sc_layers_of(chunk) & SC_BEDROCK_LAYERS;
    if (chunk->section_count > 0)
        digest->layers |= 1U << SC_LAYER_BEDROCK_1;
    g_autofree sc_storage *storage = g_new(sc_storage, 1);
    SC_EACH_BIT (layer, digest->layers) {
        for (int32_t section = 0; section < chunk->section_count; section++) {
            sc_storage_fill(storage, mapping, chunk, (sc_layer)layer, section);
            digest->sections[section][layer] = hash_storage(storage);
            if (census && layer == SC_LAYER_BLOCKS)
                count_blocks(census, storage);
        }
    }
    g_autoptr(GString) lines = g_string_new("");
    sc_digest_append_lines(lines, digest, "");
    digest->whole = sc_sha256(lines->str, lines->len);
    return digest;
}
