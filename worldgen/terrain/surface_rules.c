#include "worldgen/terrain/surface_rules.h"

#include "sim/data/dimension.h"
#include "sim/data/game/terrain_changes.h"
#include "sim/data/identifier.h"
#include "worldgen/biome/zoom.h"

// simctl's limits. A file that is named twice counts twice.
enum { MAX_DEPTH = 256, MAX_PARTS = 1 << 17 };

typedef struct {
    sc_surface_rules *rules;
    sc_density_graph *graph;
    sc_noise_library *library;
    const sc_doc *doc;
    int depth;
    int32_t *part_count; // Of the rules and conditions that have been read.
} reader;

// Goes one level into a rule or a condition, which in the newer format may be the name of a file of
// that `kind`. It returns the definition, and sets `inner` to read it from `doc`.
static const cJSON *enter(const reader *in, const char *kind, const cJSON *field, reader *inner,
                          sc_doc *doc) {
    *doc = *in->doc;
    *inner = *in;
    inner->doc = doc;
    if (++inner->depth > MAX_DEPTH)
        sc_doc_fail(doc, field, "rules and conditions are nested deeper than %d, or use themselves",
                    MAX_DEPTH);
    if (++*in->part_count > MAX_PARTS)
        sc_doc_fail(doc, field, "more than %d rules and conditions", MAX_PARTS);
    if (sc_failed(doc->error) || !cJSON_IsString(field) ||
        !sc_doc_has_change(doc, SC_MATERIAL_RULES))
        return field;
    return sc_packs_resolve(in->library->packs, kind, in->doc, field, doc);
}

static void read_noise_threshold(const reader *in, const cJSON *json,
                                 sc_surface_condition *condition) {
    sc_scaled_noise wanted = {sc_doc_noise(in->library, in->doc, json, "noise"), 1};
    size_t index = 0;
    while (index < in->rules->noises.count &&
           (in->rules->noises.items[index].noise != wanted.noise ||
            in->rules->noises.items[index].scale != 1))
        index++;
    if (index == in->rules->noises.count)
        SC_PUSH_IN(in->library->arena, in->rules->noises, wanted);
    condition->noise.index = index;
    condition->noise.low = sc_doc_number(in->doc, json, "min_threshold");
    condition->noise.high = sc_doc_number(in->doc, json, "max_threshold");
    condition->noise.is_3d =
        sc_doc_has_change(in->doc, SC_NOISE_THRESHOLD_IN_3D) && sc_doc_flag(in->doc, json, "is_3d");
}

static void read_gradient(const reader *in, const cJSON *json, sc_surface_condition *condition) {
    const sc_noise_settings *settings = in->rules->settings;
    g_autofree char *name = sc_identifier(sc_doc_text(in->doc, json, "random_name"));
    condition->gradient.random = sc_random_named_factory(&settings->random, name);
    condition->gradient.true_to_y =
        sc_doc_vertical_anchor(in->doc, json, "true_at_and_below", settings->anchors);
    condition->gradient.false_from_y =
        sc_doc_vertical_anchor(in->doc, json, "false_at_and_above", settings->anchors);
}

static int32_t read_offset(const reader *in, const cJSON *json, const char *key) {
    return sc_doc_int(in->doc, json, key, -(1 << 20), 1 << 20);
}

static const sc_surface_condition *read_condition(const reader *outer, const cJSON *field);

static const sc_surface_condition *read_condition_object(const reader *in, const cJSON *json) {
    static const char *const kinds[] = {"biome",
                                        "noise_threshold",
                                        "vertical_gradient",
                                        "y_above",
                                        "water",
                                        "stone_depth",
                                        "temperature",
                                        "steep",
                                        "hole",
                                        "above_preliminary_surface",
                                        "not"};
    static const char *const faces[] = {"floor", "ceiling"};
    const sc_doc *doc = in->doc;
    sc_surface_condition *condition = SC_ARENA_NEW(in->library->arena, sc_surface_condition, 1);
    condition->kind =
        sc_doc_choice(doc, json, "type", "surface condition", kinds, G_N_ELEMENTS(kinds));
    if (sc_failed(doc->error))
        return condition;
    switch (condition->kind) {
    case SC_IF_BIOME:
        condition->biomes = sc_doc_biome_set(in->rules->biomes, in->library->packs, doc,
                                             sc_doc_field(doc, json, "biome_is"));
        break;
    case SC_IF_NOISE: read_noise_threshold(in, json, condition); break;
    case SC_IF_VERTICAL_GRADIENT: read_gradient(in, json, condition); break;
    case SC_IF_Y_ABOVE:
    case SC_IF_WATER:
        condition->level.offset =
            condition->kind == SC_IF_WATER
                ? read_offset(in, json, "offset")
                : sc_doc_vertical_anchor(doc, json, "anchor", in->rules->settings->anchors);
        condition->level.depth_multiplier =
            sc_doc_int(doc, json, "surface_depth_multiplier", -20, 20);
        condition->level.add_stone_depth = sc_doc_bool(doc, json, "add_stone_depth");
        break;
    case SC_IF_STONE_DEPTH:
        condition->depth.offset = read_offset(in, json, "offset");
        condition->depth.secondary_range = read_offset(in, json, "secondary_depth_range");
        condition->depth.add_surface_depth = sc_doc_bool(doc, json, "add_surface_depth");
        condition->depth.from_ceiling =
            sc_doc_choice(doc, json, "surface_type", "surface type", faces, 2) == 1;
        break;
    case SC_IF_NOT:
        condition->inverted = read_condition(in, sc_doc_field(doc, json, "invert"));
        break;
    default: break;
    }
    return condition;
}

static const sc_surface_condition *read_condition(const reader *outer, const cJSON *field) {
    reader in;
    sc_doc doc;
    const cJSON *json = enter(outer, "worldgen/material_condition", field, &in, &doc);
    return read_condition_object(&in, json);
}

static sc_surface_rule read_rule(const reader *outer, const cJSON *field);

static sc_surface_rule read_rule_object(const reader *in, const cJSON *json) {
    // "bandlands" is the game's spelling.
    static const char *const kinds[] = {"block", "sequence", "condition", "bandlands", "ore_vein"};
    const sc_doc *doc = in->doc;
    int known = sc_doc_has_change(doc, SC_MATERIAL_RULES) ? G_N_ELEMENTS(kinds) : SC_RULE_VEIN;
    sc_surface_rule rule = {.kind = sc_doc_choice(doc, json, "type", "surface rule", kinds, known)};
    if (sc_failed(doc->error))
        return rule;
    if (rule.kind == SC_RULE_BLOCK) {
        rule.state = sc_doc_state(doc, json, "result_state");
    } else if (rule.kind == SC_RULE_SEQUENCE) {
        const cJSON *entries = sc_doc_array(doc, json, "sequence"), *entry;
        rule.children =
            SC_ARENA_NEW(in->library->arena, sc_surface_rule, (size_t)cJSON_GetArraySize(entries));
        cJSON_ArrayForEach (entry, entries) {
            rule.children[rule.child_count++] = read_rule(in, entry);
        }
    } else if (rule.kind == SC_RULE_CONDITION) {
        rule.condition = read_condition(in, sc_doc_field(doc, json, "if_true"));
        rule.children = SC_ARENA_NEW(in->library->arena, sc_surface_rule, 1);
        rule.children[rule.child_count++] = read_rule(in, sc_doc_field(doc, json, "then_run"));
    } else if (rule.kind == SC_RULE_VEIN) {
        sc_vein_rule vein = sc_doc_vein_rule(in->graph, doc, json);
        rule.vein = (uint32_t)in->rules->veins.count;
        SC_PUSH_IN(in->library->arena, in->rules->veins, vein);
    }
    return rule;
}

static sc_surface_rule read_rule(const reader *outer, const cJSON *field) {
    reader in;
    sc_doc doc;
    const cJSON *json = enter(outer, "worldgen/material_rule", field, &in, &doc);
    return read_rule_object(&in, json);
}

static void paint(sc_state *bands, int32_t index, sc_block block) {
    if (index < SC_CLAY_BANDS)
        bands[index] = sc_default_state(block);
}

static void paint_stripes(sc_state *bands, sc_random *random, int32_t least_width, sc_block block) {
    for (int32_t left = sc_random_inclusive(random, 6, 15); left > 0; left--) {
        int32_t width = least_width + sc_random_below(random, 3),
                first = sc_random_below(random, SC_CLAY_BANDS);
        for (int32_t i = first; i < first + width; i++)
            paint(bands, i, block);
    }
}

// Starts from plain terracotta, and paints over it in turn: thin orange lines, stripes of yellow,
// brown and red, and white lines that may be edged with light grey.
static void draw_clay_bands(sc_state *bands, sc_random random) {
    for (int32_t i = 0; i < SC_CLAY_BANDS; i++)
        paint(bands, i, SC_BLOCK_TERRACOTTA);
    for (int32_t i = 0; i < SC_CLAY_BANDS; i++) {
        i += sc_random_inclusive(&random, 1, 5);
        paint(bands, i, SC_BLOCK_ORANGE_TERRACOTTA);
    }
    paint_stripes(bands, &random, 1, SC_BLOCK_YELLOW_TERRACOTTA);
    paint_stripes(bands, &random, 2, SC_BLOCK_BROWN_TERRACOTTA);
    paint_stripes(bands, &random, 1, SC_BLOCK_RED_TERRACOTTA);
    int32_t white_lines = sc_random_inclusive(&random, 9, 15);
    for (int32_t line = 0, i = 0; line < white_lines && i < SC_CLAY_BANDS; line++) {
        paint(bands, i, SC_BLOCK_WHITE_TERRACOTTA);
        if (i > 1 && sc_random_bool(&random))
            paint(bands, i - 1, SC_BLOCK_LIGHT_GRAY_TERRACOTTA);
        if (i + 1 < SC_CLAY_BANDS && sc_random_bool(&random))
            paint(bands, i + 1, SC_BLOCK_LIGHT_GRAY_TERRACOTTA);
        i += sc_random_inclusive(&random, 4, 19);
    }
}

// A pack without the biomes that have pillars and icebergs can do without their noises.
static bool needs_noise(const sc_surface_rules *rules, sc_surface_noise noise) {
    if (noise >= SC_ICEBERG_SURFACE_NOISE)
        return rules->frozen_ocean >= 0 || rules->deep_frozen_ocean >= 0;
    if (noise >= SC_BADLANDS_SURFACE_NOISE)
        return rules->eroded_badlands >= 0;
    return true;
}

void sc_surface_rules_read(sc_surface_rules *rules, const sc_noise_settings *settings,
                           const sc_biome_source *biomes, sc_density_graph *graph,
                           const sc_doc *doc, const cJSON *json) {
    static const struct {
        const char *id;
        double scale;
    } fixed[SC_FIXED_SURFACE_NOISES] = {
        {"surface", 1},          {"surface_secondary", 1}, {"clay_bands_offset", 1},
        {"badlands_surface", 1}, {"badlands_pillar", 0.2}, {"badlands_pillar_roof", 0.75},
        {"iceberg_surface", 1},  {"iceberg_pillar", 1.28}, {"iceberg_pillar_roof", 1.17},
    };
    sc_noise_library *library = graph->noises;
    *rules = (sc_surface_rules){
        .settings = settings,
        .biomes = biomes,
        .graph = graph,
        .covers_all_solids = sc_game_has(sc_packs_game(library->packs), SC_RULES_COVER_ALL_SOLIDS),
        .temperature_noise =
            sc_temperature_noise_make(sc_packs_game(library->packs), settings->sea_level),
        .zoom_seed = sc_zoom_seed(library->seed),
        .eroded_badlands = sc_biome_find(biomes, "eroded_badlands"),
        .frozen_ocean = sc_biome_find(biomes, "frozen_ocean"),
        .deep_frozen_ocean = sc_biome_find(biomes, "deep_frozen_ocean"),
    };
    for (sc_surface_noise i = 0; i < SC_FIXED_SURFACE_NOISES; i++) {
        const sc_normal_noise *noise =
            needs_noise(rules, i) ? sc_noise_named(library, fixed[i].id, doc->error) : NULL;
        SC_PUSH_IN(library->arena, rules->noises, (sc_scaled_noise){noise, fixed[i].scale});
    }
    draw_clay_bands(rules->clay_bands, sc_random_named(&settings->random, "minecraft:clay_bands"));
    const char *key = sc_doc_has_change(doc, SC_MATERIAL_RULES) ? "material_rule" : "surface_rule";
    rules->root = read_rule(&(reader){rules, graph, library, doc, 0, &(int32_t){0}},
                            sc_doc_field(doc, json, key));
}
