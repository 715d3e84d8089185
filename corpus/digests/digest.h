// The digests of a chunk. docs/digests.md defines them, and they never change.
#pragma once

#include "corpus/digests/census.h"
#include "corpus/digests/layers.h"
#include "sim/base/hash.h"

typedef struct {
    const char *dimension;
    sc_chunk_pos pos;
} sc_place;

// By dimension name, then x, then z.
static inline int sc_place_compare(sc_place a, sc_place b) {
    int order = strcmp(a.dimension, b.dimension);
    return order != 0 ? order : sc_chunk_pos_compare(a.pos, b.pos);
}

typedef struct {
    sc_status status;
    int32_t first_section, section_count;
    sc_layer_set layers;
    sc_hash whole;
    sc_hash chunk_layers[SC_LAYERS - SC_SECTION_LAYERS];
    sc_hash sections[][SC_SECTION_LAYERS];
} sc_digest;

// Free digests with g_free.
sc_digest *sc_digest_create(int32_t first_section, int32_t section_count);

// Counts the blocks too, unless `census` is NULL.
sc_digest *sc_digest_chunk(const sc_chunk *chunk, sc_census *census);

// `section` counts from the chunk's lowest, and is ignored for a layer of the whole chunk.
sc_hash sc_digest_layer(sc_hasher *hasher, const sc_chunk *chunk, sc_layer layer, int32_t section);

static inline sc_hash *sc_digest_slot(const sc_digest *digest, sc_layer layer, int32_t section) {
    return (sc_hash *)(layer < SC_SECTION_LAYERS
                           ? &digest->sections[section][layer]
                           : &digest->chunk_layers[layer - SC_SECTION_LAYERS]);
}

// Each after `indent`. Their hash, without the line of the references, is the chunk's digest.
void sc_digest_append_lines(GString *out, const sc_digest *digest, const char *indent);

// Adds a chunk to the digest of a whole source. Chunks must come in order.
void sc_total_add(sc_hasher *total, sc_place place, const sc_hash *chunk_digest);
