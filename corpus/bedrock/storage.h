// A storage is Bedrock's name for one layer of a section: a palette of values, and an index into it
// for each cell. Digests and the network's sub-chunks are both made from these.
#pragma once

#include "corpus/bedrock/mapping.h"
#include "corpus/digests/digest.h"
#include "corpus/digests/palette.h"

// The cells are in Java's order, and the values in order of first appearance.
typedef struct {
    sc_palette palette; // Its own `values` mean nothing.
    const sc_bedrock_value *values[SC_SECTION_BLOCKS];
} sc_storage;

// Fills a storage with the blocks, the layer 1 or the biomes of a section. `section` counts up from
// 0 at the chunk's lowest.
void sc_storage_fill(sc_storage *storage, sc_bedrock_mapping *mapping, const sc_chunk *chunk,
                     sc_layer layer, int32_t section);

// Does as sc_digest_chunk does, for the chunk as Bedrock has it. The census counts layer 0. A layer
// of a section that holds something with no counterpart gets no digest: see sc_hash_is_unmeasured.
sc_digest *sc_digest_bedrock_chunk(sc_bedrock_mapping *mapping, const sc_chunk *chunk,
                                   sc_census *census);
