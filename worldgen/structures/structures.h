// The structures of one dimension: the calls that the chunk ladder makes.
//
// A structure start depends on nothing but the seed and its chunk, so it is laid out when it is
// first asked for, and is shared between threads. No call here needs any other chunk to exist.
#pragma once

#include "worldgen/structures/structure.h"
#include "worldgen/terrain/beardifier.h"
#include "worldgen/terrain/flat.h"
#include "worldgen/terrain/settings.h"

// All the structures and structure sets of a dimension. Threads share it.
typedef struct sc_structures sc_structures;

// One thread's means of asking about them.
typedef struct sc_structure_finder sc_structure_finder;

// The structure pieces that placing has changed.
typedef struct sc_settled_pieces sc_settled_pieces;

// What structures need to know of a dimension. All that it points to must outlast them.
typedef struct {
    sc_packs *packs;
    sc_template_manager *templates;
    int64_t seed;
    sc_simd simd;
    sc_height_range dimension;
    const sc_density_graph *graph;
    const sc_biome_source *biomes;
    const sc_noise_settings *settings;  // NULL in a flat world
    const sc_flat_layers *layers;       // NULL in any other
    sc_doc flat_doc;                    // the file that flat_settings is in
    const cJSON *flat_settings;         // for its "structure_overrides"
    struct sc_feature_loader *features; // for feature pool elements; used only while loading
    // Finds the dimension's origin, given `generator`. That takes a search, so it is called only
    // for a set that needs it.
    sc_chunk_pos (*find_origin)(const sc_generator *generator);
    const sc_generator *generator;
} sc_structure_world;

// Returns the sea level, which the game's flat generator gives as -63.
static inline int32_t sc_sea_level_of(const sc_structure_world *world) {
    return world->settings ? world->settings->sea_level : -63;
}

// Reads the packs' structures and structure sets. The result is never NULL, and must be freed even
// after an error.
sc_structures *sc_structures_load(const sc_structure_world *world, sc_error *error);

// Frees the structures, which may be NULL.
void sc_structures_free(sc_structures *structures);

// Returns a finder, which holds one thread's caches and scratch space for the calls below.
sc_structure_finder *sc_structure_finder_create(sc_structures *structures);

// Frees a finder, which may be NULL.
void sc_structure_finder_free(sc_structure_finder *structure_finder);

// Sets chunk->structures to the chunk's starts and, from the status `structure_references` on, its
// references. Only digests and saves read those, so a chunk that is not given out can skip this.
void sc_record_structures(sc_structure_finder *structure_finder, sc_chunk *chunk, sc_status status);

// Returns the starts whose own chunk is in the area, sorted by structure and then by chunk. They
// last until the finder's next call.
const sc_structure_starts *sc_starts_in(sc_structure_finder *structure_finder, sc_area area);

// Returns only those of them whose structure has one of the `ids`, or all if that is NULL. A set
// that has none of those structures is not laid out at all.
const sc_structure_starts *sc_named_starts_in(sc_structure_finder *structure_finder, sc_area area,
                                              const GPtrArray *ids);

// Returns a chunk's references: the starts whose box meets it. They are sorted by structure, and
// then in the order in which the game places them. They last until the finder's next call.
const sc_structure_starts *sc_starts_reaching(sc_structure_finder *structure_finder,
                                              sc_chunk_pos chunk);

// Counts the starts in a row, from `first`, that are of one structure.
size_t sc_count_same_structure(const sc_structure_starts *starts, size_t first);

// Puts a chunk's references to one structure in the order that they have after the game has saved
// the chunk and read it back.
void sc_reload_references(const sc_structure_start **starts, size_t count);

// Returns the Beardifier that adapts a chunk's terrain to the structures nearby, for sc_fill_noise,
// or NULL if no terrain adapts there. It lasts until the next call.
sc_beardifier *sc_beard_of(sc_structure_finder *structure_finder, sc_chunk_pos chunk);

// Returns an empty table of what placing has changed in pieces (see piece_context.h). Every order
// but patch uses one. Threads may share it.
sc_settled_pieces *sc_settled_create(void);

// Frees the table, which may be NULL.
void sc_settled_free(sc_settled_pieces *settled);

// Copies the entries of the pieces that reach a chunk, over any that `into` has for them. No other
// thread may be changing either table.
void sc_settled_copy(sc_settled_pieces *into, const sc_settled_pieces *from, sc_chunk_pos chunk);

// Adds what a save holds of the pieces that reach a chunk. `read` returns a saved chunk, which is
// then freed, or NULL.
void sc_settled_load(sc_settled_pieces *settled, sc_structure_finder *structure_finder,
                     sc_chunk_pos chunk, sc_chunk *(*read)(void *context, sc_chunk_pos pos),
                     void *context);

// Gives the pieces in a chunk's saved "starts" the fields that its `settled_pieces` record.
void sc_apply_settled_pieces(sc_arena *arena, sc_nbt *starts, const sc_nbt *settled_pieces);

// Returns the chunks whose decoration can change a piece that reaches this one.
sc_area sc_settling_area(sc_structure_finder *structure_finder, sc_chunk_pos chunk);

// Places the structures of one decoration step in the level's centre chunk. Call it for each of the
// 11 steps, before that step's features. `settled` is NULL in patch order.
void sc_place_structures(sc_structure_finder *structure_finder, sc_worldgen_level *level,
                         sc_chunk_pos chunk, int64_t decoration_seed, int32_t step,
                         sc_settled_pieces *settled);
