#include "corpus/digests/digest_api.h"

#include "sim/data/identifier.h"

int sc_layer_named(const char *name, sc_error *error) {
    int layer = sc_find_name(name, sc_layer_names, SC_LAYERS);
    if (layer < 0)
        sc_fail(error, "unknown layer \"%s\"%s", name,
                sc_guess_name(name, sc_layer_names, SC_LAYERS).hint);
    return layer;
}

sc_digest_text sc_chunk_digest(const sc_chunk *chunk) {
    g_autofree sc_digest *digest = sc_digest_chunk(chunk, NULL);
    return sc_hash_hex(&digest->whole);
}

bool sc_chunk_layer_digest(const sc_chunk *chunk, const char *layer, int32_t section_y,
                           sc_digest_text *digest, sc_error *error) {
    int found = sc_layer_named(layer, error);
    if (found < 0)
        return false;
    if (!(sc_layers_of(chunk) >> found & 1))
        return sc_fail(error, "chunk (%d, %d) has no %s", chunk->pos.x, chunk->pos.z,
                       sc_layer_names[found]);
    int64_t section = found < SC_SECTION_LAYERS ? (int64_t)section_y - chunk->min_y / 16 : 0;
    if (found < SC_SECTION_LAYERS && (section < 0 || section >= chunk->section_count))
        return sc_fail(error, "chunk (%d, %d) has no section %d", chunk->pos.x, chunk->pos.z,
                       section_y);
    sc_hasher *hasher = sc_hasher_create(SC_SHA256);
    sc_hash hash = sc_digest_layer(hasher, chunk, (sc_layer)found, (int32_t)section);
    *digest = sc_hash_hex(&hash);
    sc_hasher_free(hasher);
    return true;
}
