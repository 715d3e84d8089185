// The digests of a chunk: a SHA-256 for each layer, and one over those for the chunk as a whole.
//
// A digest rests on names, never on numeric ids or on how a palette was stored, so that any program
// can compute it. docs/digests.md defines the bytes that are hashed. Users keep digests as goldens,
// so those bytes must never change.
#pragma once

#include "corpus/digests/census.h"
#include "corpus/digests/layers.h"
#include "corpus/digests/palette.h"
#include "sim/base/hash.h"

#include <simctl/source.h>

// Orders chunks by dimension name, then x, then z. The total digest takes them in this order.
static inline int sc_place_compare(sc_place a, sc_place b) {
    int order = strcmp(a.dimension, b.dimension);
    return order != 0 ? order : sc_chunk_pos_compare(a.pos, b.pos);
}

// The same order, for SC_SORT of a list of places.
static inline int sc_by_place(const void *a, const void *b, void *context) {
    return sc_place_compare(*(const sc_place *)a, *(const sc_place *)b);
}

// All the digests of one chunk. It is a single allocation: free it with g_free.
typedef struct {
    sc_status status;
    const char *status_name; // As the chunk's version spells it, and so as it is hashed.
    int32_t first_section, section_count; // `first_section` is the lowest section's y.
    sc_layer_set layers;                  // The layers that it has. Other hashes mean nothing.
    sc_hash whole;                        // The chunk's own digest.
    sc_hash chunk_layers[SC_LAYERS - SC_SECTION_LAYERS];
    sc_hash sections[][SC_SECTION_LAYERS];
} sc_digest;

// Allocates a digest that has no layers yet, with room for that many sections.
sc_digest *sc_digest_create(int32_t first_section, int32_t section_count);

// Computes every digest of a chunk. Unless `census` is NULL, it also counts the blocks into that.
sc_digest *sc_digest_chunk(const sc_chunk *chunk, sc_census *census);

// Computes the digest of one layer. `section` counts up from 0 at the chunk's lowest section, and
// is ignored for a layer that covers the whole chunk.
sc_hash sc_digest_layer(sc_hasher *hasher, const sc_chunk *chunk, sc_layer layer, int32_t section);

// Appends the zero byte that ends a section's list of names, and then each cell's index into that
// list: one byte each, or two, little-endian, if there are more than 256 names.
void sc_digest_put_indices(GString *out, const sc_palette *restrict palette);

// Returns whether a hash is all zeros. Among Bedrock's digests, that stands for a layer of a
// section that holds something with no counterpart.
static inline bool sc_hash_is_unmeasured(const sc_hash *hash) {
    return sc_hash_equal(hash, &(sc_hash){0});
}

// Returns where a layer's hash is kept. `section` is as for sc_digest_layer.
static inline const sc_hash *sc_digest_hash(const sc_digest *digest, sc_layer layer,
                                            int32_t section) {
    if (layer < SC_SECTION_LAYERS)
        return &digest->sections[section][layer];
    return &digest->chunk_layers[layer - SC_SECTION_LAYERS];
}

// Does the same as sc_digest_hash, for a caller that sets the hash.
static inline sc_hash *sc_digest_hash_to_edit(sc_digest *digest, sc_layer layer, int32_t section) {
    if (layer < SC_SECTION_LAYERS)
        return &digest->sections[section][layer];
    return &digest->chunk_layers[layer - SC_SECTION_LAYERS];
}

// Appends the status and the layers' digests as lines of text, each starting with `indent`. The
// chunk's own digest is the hash of these lines, with no indent and without the line for structure
// references.
void sc_digest_append_lines(GString *out, const sc_digest *digest, const char *indent);

// Adds a chunk to the total digest of a source. Chunks must be added in the order of
// sc_place_compare.
void sc_total_add(sc_hasher *total, sc_place place, const sc_hash *chunk_digest);
