// A mapping from Java's block states and biomes to Bedrock's. It starts from the compiled-in
// tables, and files that the user names replace the rows that they have.
//
// A mapping remembers what it was asked for and had no counterpart of, so that a command can name
// those at its end. Once it has been made, any thread may use it.
#pragma once

#include "sim/world/chunk.h"

// A Bedrock block state or biome. A mapping has only one of each, so they compare by address.
typedef struct {
    const char *text; // As digests spell it. That of a biome is its id in decimal.
    uint32_t id;      // A block state's network hash, or a biome's id.
    bool is_known;    // False if this only stands for something that has no counterpart.
} sc_bedrock_value;

// A mapping.
typedef struct sc_bedrock_mapping sc_bedrock_mapping;

// Creates a mapping, or returns NULL. `paths` ends with NULL or is NULL, and names files of the
// kinds in mapping_files.h. If one is a palette, a state that it lacks is no counterpart.
sc_bedrock_mapping *sc_bedrock_mapping_create(const char *const *paths, sc_error *error);

// Frees a mapping, which may be NULL.
void sc_bedrock_mapping_free(sc_bedrock_mapping *mapping);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_bedrock_mapping, sc_bedrock_mapping_free)

// Returns the block in layer 0 for a state. `chunk` may be NULL unless the state is foreign.
const sc_bedrock_value *sc_bedrock_block(sc_bedrock_mapping *mapping, const sc_chunk *chunk,
                                         sc_state state);

// Returns the block in layer 1: water for a block that stands in water, and otherwise air.
const sc_bedrock_value *sc_bedrock_layer_1(const sc_bedrock_mapping *mapping, sc_state state);

// Returns the biome for a full Java name.
const sc_bedrock_value *sc_bedrock_biome(sc_bedrock_mapping *mapping, const char *name);

// Makes a provenance say that its digests are Bedrock's, which files they were mapped by, and what
// has had no counterpart so far.
void sc_describe_mapping(const sc_bedrock_mapping *mapping, cJSON *provenance);

// Takes over what a provenance lists as having had no counterpart.
void sc_bedrock_mapping_recall(sc_bedrock_mapping *mapping, const cJSON *provenance);

// Fails as unsupported if anything has had no counterpart, and names it. `mapping` may be NULL.
bool sc_require_counterparts(const sc_bedrock_mapping *mapping, sc_error *error);
