// The structures of one dimension: the calls that the ladder makes.
//
// A start depends on nothing but the seed and its chunk, so it is laid out when first asked for and
// shared between threads. No call here needs any other chunk to exist.
#pragma once

#include "worldgen/structures/structure.h"
#include "worldgen/terrain/beardifier.h"
#include "worldgen/terrain/flat.h"
#include "worldgen/terrain/settings.h"

typedef struct sc_structures sc_structures;
typedef struct sc_structure_finder sc_structure_finder;
typedef struct sc_settled sc_settled;

// All of it must outlast the structures.
typedef struct {
    sc_packs *packs;
    sc_templates *templates;
    int64_t seed;
    sc_simd simd;
    sc_height_range dimension;
    const sc_density_graph *graph;
    const sc_biome_source *biomes;
    const sc_noise_settings *settings; // NULL in a flat world
    const sc_flat_layers *layers;      // NULL in any other
    sc_doc flat_doc;
    const cJSON *flat_settings;         // for its "structure_overrides"
    struct sc_feature_loader *features; // for feature pool elements; used only while loading
} sc_structure_world;

static inline int32_t sc_sea_level_of(const sc_structure_world *world) {
    return world->settings ? world->settings->sea_level : -63;
}

// Never NULL. Free it whatever the result.
sc_structures *sc_structures_load(const sc_structure_world *world, sc_error *error);
void sc_structures_free(sc_structures *structures);

// One thread's caches and scratch space.
sc_structure_finder *sc_structure_finder_create(sc_structures *structures);
void sc_structure_finder_free(sc_structure_finder *structure_finder);

// The two statuses. They fill chunk->structures, which only digests and saves read, so a chunk that
// is not given out can skip both.
void sc_record_starts(sc_structure_finder *structure_finder, sc_chunk *chunk);
void sc_record_references(sc_structure_finder *structure_finder, sc_chunk *chunk);

// Sorted by structure, then chunk. They last until the surveyor's next call.
const sc_starts *sc_starts_in(sc_structure_finder *structure_finder, sc_area area);

// Those whose box meets the chunk: by structure, then in the order of placing. They last likewise.
const sc_starts *sc_starts_reaching(sc_structure_finder *structure_finder, sc_chunk_pos chunk);

// How many in a row, from `first`, are of one structure.
size_t sc_starts_alike(const sc_starts *starts, size_t first);

// Puts such a row in the order that it has after the game has saved it and read it back.
void sc_reload_references(const sc_start **starts, size_t count);

// For sc_fill_noise. NULL if no terrain adapts there. It lasts until the next call.
sc_beard *sc_beard_of(sc_structure_finder *structure_finder, sc_chunk_pos chunk);

// What placing has changed in pieces, in any order but patch. Threads may share it.
sc_settled *sc_settled_create(void);
void sc_settled_free(sc_settled *settled);

// Copies the pieces that reach a chunk. Nothing may be changing either of them.
void sc_settled_copy(sc_settled *into, const sc_settled *from, sc_chunk_pos chunk);

// The chunks whose turns can change a piece that reaches this one.
sc_area sc_settling_area(sc_structure_finder *structure_finder, sc_chunk_pos chunk);

// Places the structures of one decoration step in the site's chunk, before that step's features.
// Call it for each of the 11 steps. `settled` is NULL in patch order.
void sc_place_structures(sc_structure_finder *structure_finder, sc_worldgen_level *level,
                         sc_chunk_pos chunk, int64_t decoration_seed, int32_t step,
                         sc_settled *settled);
