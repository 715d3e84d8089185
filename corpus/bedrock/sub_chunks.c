#include "corpus/bedrock/sub_chunks.h"

#include "corpus/bedrock/little_endian.h"
#include "corpus/bedrock/storage.h"

enum { SUB_CHUNK_VERSION = 9, HAS_NETWORK_IDS = 1 };

GString *sc_sub_chunk_file_head(const cJSON *provenance) {
    g_autofree char *json = sc_json_print_utf8(provenance);
    GString *out = g_string_new("");
    g_string_printf(out, "{\"simctl_sub_chunks\":1,\"provenance\":%s}\n", json);
    return out;
}

// Appends a signed varint, which has its sign in the lowest bit.
static void put_varint(GString *out, uint32_t bits) {
    uint32_t rest = bits << 1 ^ -(bits >> 31);
    for (; rest > 127; rest >>= 7)
        g_string_append_c(out, (char)(rest | 128));
    g_string_append_c(out, (char)rest);
}

// Bedrock has indices of 0 to 6, 8 and 16 bits. Blocks get at least 1, because some readers take
// the id of a lone block for an index into their own table, and not for a hash.
static int index_bits(const sc_palette *palette) {
    int bits = MAX(sc_bits_for(palette->count), palette->cells == SC_SECTION_BLOCKS);
    if (bits <= 6)
        return bits;
    return bits <= 8 ? 8 : 16;
}

// Bedrock's blocks run x outermost, then z, with y fastest. It has a biome for every block, so each
// of Java's cells fills 4 by 4 by 4 of them.
static uint32_t index_at(const sc_palette *palette, int block) {
    int x = block >> 8, z = block >> 4 & 15, y = block & 15;
    if (palette->cells == SC_SECTION_BIOMES)
        return palette->indices[y / 4 * 16 + z / 4 * 4 + x / 4];
    return palette->indices[y * 256 + z * 16 + x];
}

// As many indices as fit whole go into each 32-bit word. With indices of 0 bits, the count of the
// values is left out too.
static void put_storage(GString *out, const sc_storage *storage) {
    int bits = index_bits(&storage->palette);
    g_string_append_c(out, (char)(bits << 1 | HAS_NETWORK_IDS));
    for (int block = 0; bits > 0 && block < SC_SECTION_BLOCKS;) {
        uint32_t word = 0;
        for (int shift = 0; shift + bits <= 32 && block < SC_SECTION_BLOCKS; shift += bits)
            word |= index_at(&storage->palette, block++) << shift;
        sc_put_little_endian(out, word, 4);
    }
    if (bits > 0)
        put_varint(out, (uint32_t)storage->palette.count);
    for (size_t i = 0; i < storage->palette.count; i++)
        put_varint(out, storage->values[i]->id);
}

// Layer 1 is sent only if it has water.
static void put_sub_chunk(GString *out, sc_storage *storage, sc_bedrock_mapping *mapping,
                          const sc_chunk *chunk, int32_t section) {
    const uint8_t header[] = {SUB_CHUNK_VERSION, 1, (uint8_t)(chunk->min_y / 16 + section)};
    sc_put_bytes(out, header, sizeof header);
    sc_storage_fill(storage, mapping, chunk, SC_LAYER_BLOCKS, section);
    put_storage(out, storage);
    sc_storage_fill(storage, mapping, chunk, SC_LAYER_BEDROCK_1, section);
    if (storage->palette.count == 1 && storage->values[0] == sc_bedrock_layer_1(mapping, SC_AIR))
        return;
    out->str[1]++;
    put_storage(out, storage);
}

// Moves the bytes into a field of the line.
static void put_field(GString *line, const char *key, GString *bytes) {
    g_autofree char *text = g_base64_encode((const guchar *)bytes->str, bytes->len);
    g_string_append_printf(line, ",\"%s\":\"%s\"", key, text);
    g_string_truncate(bytes, 0);
}

// Dimension names are checked when they are read, so nothing here needs escaping.
GString *sc_sub_chunk_lines(sc_bedrock_mapping *mapping, sc_place place, const sc_chunk *chunk) {
    GString *out = g_string_new("");
    g_autoptr(GString) bytes = g_string_new("");
    g_autofree sc_storage *storage = g_new(sc_storage, 1);
    for (int32_t section = 0; section < chunk->section_count; section++) {
        g_string_append_printf(out, "{\"dimension\":\"%s\",\"x\":%d,\"y\":%d,\"z\":%d",
                               place.dimension, place.pos.x, chunk->min_y / 16 + section,
                               place.pos.z);
        put_sub_chunk(bytes, storage, mapping, chunk, section);
        put_field(out, "blocks", bytes);
        if (chunk->biome_names) {
            sc_storage_fill(storage, mapping, chunk, SC_LAYER_BIOMES, section);
            put_storage(bytes, storage);
            put_field(out, "biomes", bytes);
        }
        g_string_append(out, "}\n");
    }
    return out;
}
