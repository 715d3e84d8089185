// A dimension's surface rules (the game's SurfaceRules, later called material rules), compiled for
// one seed. surface_column.h runs them.
#pragma once

#include "worldgen/biome/temperature.h"
#include "worldgen/terrain/vein_rules.h"

// The badlands' terracotta bands repeat after this many blocks.
enum { SC_CLAY_BANDS = 192 };

// The noises that the surface step always has. They come first in its list, in this order.
typedef enum {
    SC_SURFACE_NOISE,
    SC_SURFACE_SECONDARY_NOISE,
    SC_CLAY_OFFSET_NOISE,
    SC_BADLANDS_SURFACE_NOISE,
    SC_BADLANDS_PILLAR_NOISE,
    SC_BADLANDS_ROOF_NOISE,
    SC_ICEBERG_SURFACE_NOISE,
    SC_ICEBERG_PILLAR_NOISE,
    SC_ICEBERG_ROOF_NOISE,
    SC_FIXED_SURFACE_NOISES,
} sc_surface_noise;

// A noise that is sampled once for each column.
typedef struct {
    const sc_normal_noise *noise;
    double scale; // What x and z are multiplied by.
} sc_scaled_noise;

// The game's ConditionSource. `kind` says which member of the union is in use.
typedef struct sc_surface_condition {
    enum {
        SC_IF_BIOME,
        SC_IF_NOISE,
        SC_IF_VERTICAL_GRADIENT,
        SC_IF_Y_ABOVE,
        SC_IF_WATER,
        SC_IF_STONE_DEPTH,
        SC_IF_TEMPERATURE,
        SC_IF_STEEP,
        SC_IF_HOLE,
        SC_IF_ABOVE_PRELIMINARY_SURFACE,
        SC_IF_NOT,
    } kind;
    union {
        sc_biome_set biomes;
        struct {
            size_t index; // In the rules' list of noises.
            double low, high;
            bool is_3d;
        } noise;
        struct {
            int32_t true_to_y, false_from_y;
            sc_random_factory random;
        } gradient;
        // For y_above and water. The offset of y_above is its anchor.
        struct {
            int32_t offset, depth_multiplier;
            bool add_stone_depth;
        } level;
        struct {
            int32_t offset, secondary_range;
            bool add_surface_depth, from_ceiling;
        } depth;
        const struct sc_surface_condition *inverted;
    };
} sc_surface_condition;

// The game's RuleSource. The first rule that gives a block a state wins.
typedef struct sc_surface_rule {
    enum { SC_RULE_BLOCK, SC_RULE_SEQUENCE, SC_RULE_CONDITION, SC_RULE_BANDS, SC_RULE_VEIN } kind;
    sc_state state; // What a block rule gives.
    uint32_t vein;  // The place of an ore_vein rule in the list of them.
    const sc_surface_condition *condition;
    struct sc_surface_rule *children; // A sequence's rules, or the one that a condition guards.
    int32_t child_count;
} sc_surface_rule;

// All that the surface step needs. It does not change once it is read, so threads share it.
typedef struct {
    const sc_noise_settings *settings;
    const sc_biome_source *biomes;
    const sc_density_graph *graph;
    bool covers_all_solids; // Whether the version has SC_RULES_COVER_ALL_SOLIDS.
    sc_surface_rule root;
    SC_LIST(sc_vein_rule) veins;
    SC_LIST(sc_scaled_noise) noises; // Those of sc_surface_noise, then those that conditions name.
    sc_state clay_bands[SC_CLAY_BANDS];
    sc_temperature_noise temperature_noise;
    int64_t zoom_seed;
    int32_t eroded_badlands, frozen_ocean, deep_frozen_ocean; // Each is an sc_biome_id, or -1.
} sc_surface_rules;

// Compiles the "surface_rule" or the "material_rule" of the noise settings in `json`. The rules
// live in the arena of the graph's noise library.
void sc_surface_rules_read(sc_surface_rules *rules, const sc_noise_settings *settings,
                           const sc_biome_source *biomes, sc_density_graph *graph,
                           const sc_doc *doc, const cJSON *json);
