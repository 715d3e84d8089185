// The game's BiomeSource: a dimension's biomes, and the rule that says which is where. sampler.h
// applies the rule.
//
// Unverified: no capture uses the checkerboard source, or a multi-noise source that lists its own
// rows. They rest on this project's tests alone.
#pragma once

#include "sim/world/chunk.h"
#include "worldgen/biome/search.h"
#include "worldgen/density/batch.h"

// The most biomes that one dimension may have.
enum { SC_MAX_BIOMES = 1024 };

// A set of one source's biomes, with a bit for each sc_biome_id.
typedef struct {
    uint64_t bits[SC_MAX_BIOMES / 64];
} sc_biome_set;

// What terrain needs from a biome's definition.
typedef struct {
    sc_doc doc; // The whole definition, for those who read more of it.
    float temperature;
    bool has_frozen_patches; // Whether its temperature_modifier is "frozen".
    bool has_precipitation;
} sc_biome;

// The "type" of a biome source.
typedef enum {
    SC_BIOMES_FIXED,
    SC_BIOMES_CHECKERBOARD,
    SC_BIOMES_MULTI_NOISE,
    SC_BIOMES_END
} sc_biome_source_type;

// The order of the `choices` of the End's source.
enum { SC_END_CENTRE, SC_END_HIGHLANDS, SC_END_MIDLANDS, SC_END_SMALL_ISLANDS, SC_END_BARRENS };

// A biome source. It starts from {0}, and its lists belong to the arena that it is read with.
typedef struct {
    sc_biome_source_type type;
    SC_LIST(const char *) names; // By sc_biome_id, which is the order of first appearance.
    SC_LIST(sc_biome) biomes;    // By sc_biome_id.
    // The biome of each climate row, of each square of a checkerboard, or of each part of the End.
    SC_LIST(sc_biome_id) choices;
    int32_t square_shift;           // A checkerboard's squares are 2^square_shift quarts wide.
    sc_climate_parameter_list rows; // Only a multi-noise source has these and their index.
    sc_climate_index *index;
    const sc_density *climate[SC_CLIMATE_AXES]; // The caller sets these, from the noise router.
} sc_biome_source;

// Reads a generator's "biome_source". Clear the source afterwards, whatever the result.
void sc_biome_source_read(sc_biome_source *source, sc_packs *packs, sc_arena *arena,
                          const sc_doc *doc, const cJSON *json);

// Makes a source with one biome everywhere: the one that `field` names.
void sc_biome_source_read_fixed(sc_biome_source *source, sc_packs *packs, sc_arena *arena,
                                const sc_doc *doc, const cJSON *field);

// Reads a range of one climate axis: a number, [min, max] or {"min": ..., "max": ...}.
sc_climate_range sc_doc_climate_range(const sc_doc *doc, const cJSON *field);

// Reads the ranges of a row of a climate parameter list, and leaves its biome NULL.
sc_climate_row sc_doc_climate_row(const sc_doc *doc, const cJSON *parameters);

// Frees what the source holds outside its arena.
void sc_biome_source_clear(sc_biome_source *source);

// Returns a biome's sc_biome_id, or -1 if the source never gives that biome.
int32_t sc_biome_find(const sc_biome_source *source, const char *id);

// Reads a biome, a list of biomes or a tag. Biomes that the source never gives are left out.
sc_biome_set sc_doc_biome_set(const sc_biome_source *source, sc_packs *packs, const sc_doc *doc,
                              const cJSON *field);

// Adds a biome to a set.
static inline void sc_biome_set_add(sc_biome_set *set, sc_biome_id biome) {
    set->bits[biome / 64] |= 1ULL << biome % 64;
}

// Returns whether a biome is in a set.
static inline bool sc_biome_set_holds(const sc_biome_set *set, sc_biome_id biome) {
    return (set->bits[biome / 64] >> biome % 64 & 1) != 0;
}
