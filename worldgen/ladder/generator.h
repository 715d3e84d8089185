// One dimension of one world, loaded from the packs and ready to generate. It is the counterpart of
// the game's ChunkGenerator and RandomState, and is shared by all the threads of a job.
#pragma once

#include "sim/data/dimension.h"
#include "sim/spawning/spawn_settings.h"
#include "worldgen/features/feature_sorter.h"
#include "worldgen/structures/structures.h"
#include "worldgen/terrain/carvers.h"
#include "worldgen/terrain/flat.h"
#include "worldgen/terrain/surface_rules.h"

// What an output says when its terrain came from the built-in pack.
#define SC_BUILT_IN_CAVEAT "made with simctl's built-in pack: this is not vanilla terrain"

// What an error says when the built-in pack will not do.
#define SC_NEEDS_VANILLA_PACK "this needs the vanilla data pack: pass --pack or set SIMCTL_PACK"

// What lies behind the public handle.
struct sc_generator {
    sc_packs *packs;
    const sc_game *game;
    bool is_built_in; // the terrain comes from simctl's own pack, and is not vanilla's
    int64_t seed;
    const char *dimension, *preset; // with their namespaces
    sc_simd simd;                   // never SC_SIMD_AUTO
    sc_dimension_type type;
    const cJSON *definition;        // the dimension as the pack has it
    sc_doc definition_doc;          // the document that it is in; set its error before use
    cJSON *own_definition;          // the same, if the options gave it
    const char *fixed_biome;        // the options' `biome`
    sc_names pack_paths;            // absolute, for keeping outputs away from them
    sc_arena lasting;               // holds the texts above, which do not depend on the seed
    sc_template_manager *templates; // likewise kept when the seed changes
    bool omits_structures;

    // Everything from here on is loaded again for each seed.
    sc_arena arena;
    sc_noise_library noises;
    sc_density_graph graph;
    sc_biome_source biomes;

    bool is_flat;
    sc_flat_layers layers; // only in a flat world

    // This group is only for a world that is not flat.
    sc_noise_settings settings;
    sc_surface_rules surface;
    sc_carvers carvers;
    const sc_spawn_settings *spawn_settings; // by biome; NULL if no animals come with a chunk

    // Jobs put a bonus chest in the chunk of `spawn` if this is set. See bonus_chest.h.
    bool has_bonus_chest;
    sc_pos spawn;

    // This group is for decoration.
    sc_worldgen_dimension world;
    sc_feature_loader features;
    sc_sorted_features sorted_features;
    sc_structures *structures;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_generator, sc_generator_free)

// Returns options that make the same generator again. Their texts are kept in the arena.
sc_generator_options sc_options_of_generator(const sc_generator *generator, sc_arena *arena);

// The first half of sc_generator_create: it opens the packs, and ignores the options' definition.
// More packs may then be added, and the seed changed. Returns NULL on failure.
sc_generator *sc_generator_open(const sc_generator_options *options, sc_error *error);

// The second half, which may be tried again after a failure. It takes over the definition, which is
// NULL for that of the packs.
bool sc_generator_load(sc_generator *generator, cJSON *definition, sc_error *error);

// Returns a chunk of air with the height of the generator's dimension, in its version of the game.
sc_chunk *sc_generator_empty_chunk(const sc_generator *generator, sc_chunk_pos pos);

// Returns the object that has a dimension's "type" and "generator": the dimension's own file if a
// pack has one, and otherwise its entry in the preset. `doc` is set to the file that it is in.
const cJSON *sc_find_dimension(sc_packs *packs, const char *preset, const char *dimension,
                               sc_doc *doc, sc_error *error);

// Returns every dimension of the generator's world, as a save lists them. The caller frees it.
cJSON *sc_generator_dimensions(const sc_generator *generator);

// Makes a dimension's definition that of a flat world with no features and no structures.
void sc_make_definition_flat(cJSON *definition, const char *biome, const sc_flat_layers *layers);
