// The published files that describe Bedrock's blocks and biomes, which a user may give in place of
// the compiled-in tables. Each is recognised by its content.
#pragma once

#include "corpus/bedrock/block_state.h"
#include "sim/base/list.h"
#include "sim/data/document.h"

// The kinds of file.
typedef enum {
    SC_NO_MAPPING_FILE,
    SC_BLOCK_MAPPING, // Geyser's blocks.nbt: the Bedrock form of each of Java's state ids
    SC_BIOME_MAPPING, // Geyser's biomes.json: Bedrock's id of each of Java's biomes
    SC_BLOCK_PALETTE, // every block state of one version of Bedrock
} sc_mapping_kind;

// One row of such a file.
typedef struct {
    sc_bedrock_state block; // Not set in a biome mapping.
    uint16_t java_state;    // Set only in a block mapping.
    const char *java_biome; // Set only in a biome mapping.
    // A biome's id, or the `network_id` of a palette's entry, which not every palette gives.
    uint32_t id;
    bool has_id;
} sc_mapping_row;

// The rows of a file, in its order.
typedef SC_LIST(sc_mapping_row) sc_mapping_rows;

// Returns which kind of file has these contents. It does not look for faults in them.
sc_mapping_kind sc_mapping_kind_of(const GString *contents);

// Reads a file's rows, which the arena owns with all that they point to. An error names `path`.
sc_mapping_rows sc_read_mapping_rows(sc_arena *arena, const char *path, const GString *contents,
                                     sc_error *error);
