// A dimension's noise settings (the game's NoiseGeneratorSettings), with the noise router compiled
// for one seed.
#pragma once

#include "sim/data/blocks.h"
#include "sim/data/value_providers.h"
#include "worldgen/biome/climate.h"
#include "worldgen/density/noise_cells.h"

// The density functions of the noise router.
typedef enum {
    // The climate, in the order of sc_climate_axis.
    SC_ROUTER_TEMPERATURE,
    SC_ROUTER_VEGETATION,
    SC_ROUTER_CONTINENTS,
    SC_ROUTER_EROSION,
    SC_ROUTER_DEPTH,
    SC_ROUTER_RIDGES,
    // These six shape the aquifers.
    SC_ROUTER_BARRIER,
    SC_ROUTER_FLOODEDNESS,
    SC_ROUTER_SPREAD,
    SC_ROUTER_LAVA,
    SC_ROUTER_EXCLUSION, // An aquifer is dry where this is above 0.
    SC_ROUTER_PRELIMINARY_SURFACE,
    // The level of above_preliminary_surface. It is NULL in the older format, which interpolates
    // the
    // preliminary surface level.
    SC_ROUTER_CHUNK_SURFACE,
    SC_ROUTER_FINAL_DENSITY, // A block is solid where this, with any beardifier, is above 0.
    // These three are NULL in the newer format, where veins are material rules.
    SC_ROUTER_VEIN_TOGGLE,
    SC_ROUTER_VEIN_RIDGED,
    SC_ROUTER_VEIN_GAP,
    SC_ROUTER_FUNCTIONS,
} sc_router_function;

// One function of a spawn target, and the range that it should be in.
typedef struct {
    const sc_density *function;
    sc_climate_range range;
} sc_spawn_range;

// A climate that the world spawn should have.
typedef SC_LIST(sc_spawn_range) sc_spawn_target;

// The settings do not change once they are read, so threads share them.
typedef struct {
    sc_cell_shape shape;     // Cut to the dimension's height.
    sc_height_range anchors; // What vertical anchors count from.
    sc_state default_block, default_fluid;
    int32_t sea_level;
    bool has_aquifers, has_ore_veins;
    bool adds_beardifier;  // Whether structures adapt the terrain.
    bool fills_by_columns; // Whether the version has SC_FILL_BY_COLUMNS.
    const sc_spawn_target *spawn_targets;
    size_t spawn_target_count;
    const sc_density *router[SC_ROUTER_FUNCTIONS]; // The noise router.
    // Positional random sources: the root, which the surface step uses, and two that are named from
    // it.
    sc_random_factory random, aquifer_random, ore_random;
} sc_noise_settings;

// Returns the kind of random source that the settings seed their noises with.
sc_random_kind sc_doc_random_kind(const sc_doc *doc, const cJSON *settings);

// Reads all of the settings but the surface rule, and compiles the noise router into `graph`. The
// lists are in the arena of the graph's noise library.
sc_noise_settings sc_doc_noise_settings(sc_density_graph *graph, const sc_doc *doc,
                                        const cJSON *json, sc_height_range dimension);
