#include "worldgen/terrain/settings.h"

#include "sim/data/dimension.h"
#include "sim/data/game/terrain_changes.h"
#include "worldgen/biome/source.h"

sc_random_kind sc_doc_random_kind(const sc_doc *doc, const cJSON *settings) {
    return sc_doc_bool(doc, settings, "legacy_random_source") ? SC_RANDOM_LEGACY
                                                              : SC_RANDOM_XOROSHIRO;
}

static void read_height(sc_noise_settings *settings, const sc_doc *doc, const cJSON *json,
                        sc_height_range dimension) {
    sc_height_range own;
    sc_cell_shape *shape = &settings->shape;
    sc_doc_height_range(doc, json, &own.min_y, &own.height);
    shape->min_y = MAX(own.min_y, dimension.min_y);
    shape->height = MIN(own.min_y + own.height, dimension.min_y + dimension.height) - shape->min_y;
    settings->anchors =
        (sc_height_range){shape->min_y, MIN(own.height, dimension.height), settings->sea_level};
    if (shape->height <= 0)
        sc_doc_fail(doc, json, "the noise lies wholly outside the dimension's height");
}

static bool fits_chunk(const sc_cell_shape *shape, int32_t width, int32_t height) {
    return width % 4 == 0 && 16 % width == 0 && height % 4 == 0 && height <= 16 &&
           shape->min_y % height == 0 && shape->height % height == 0;
}

static void read_cell_size(sc_cell_shape *shape, const sc_doc *doc, const cJSON *json) {
    // The pack gives a cell's size in quarts.
    shape->cell_width = 4 * sc_doc_int(doc, json, "size_horizontal", 1, 4);
    shape->cell_height = 4 * sc_doc_int(doc, json, "size_vertical", 1, 4);
    if (!fits_chunk(shape, shape->cell_width, shape->cell_height))
        sc_doc_unsupported(
            doc, json, "cells that do not fit the chunk a whole number of times are not supported");
}

// In the newer format each `interpolated` function has cells of its own. The noise step works in
// those of the first one of the final density, if they fit a chunk. That choice changes only speed.
static void choose_cell_size(sc_cell_shape *shape, const sc_density *node) {
    while (node->op != SC_OP_INTERPOLATED && (node->traits & SC_INTERPOLATES)) {
        const sc_density *const *input = node->inputs;
        while (!((*input)->traits & SC_INTERPOLATES))
            input++;
        node = *input;
    }
    bool has_cells = node->op == SC_OP_INTERPOLATED && node->number_count > 0 &&
                     fits_chunk(shape, (int32_t)node->numbers[0], (int32_t)node->numbers[1]);
    shape->cell_width = has_cells ? (int32_t)node->numbers[0] : 4;
    shape->cell_height = has_cells ? (int32_t)node->numbers[1] : 8;
}

typedef struct {
    sc_noise_settings *settings;
    sc_density_graph *graph;
    const sc_doc *doc;
    const cJSON *json, *router;
} reader;

static void read_function(const reader *in, sc_router_function which, const cJSON *object,
                          const char *key) {
    in->settings->router[which] =
        sc_doc_density(in->graph, in->doc, sc_doc_field(in->doc, object, key));
}

// Reads a run of the functions that have one name in both formats.
static void read_functions(const reader *in, const cJSON *object, sc_router_function first,
                           sc_router_function last) {
    static const char *const names[SC_ROUTER_FUNCTIONS] = {"temperature",
                                                           "vegetation",
                                                           "continents",
                                                           "erosion",
                                                           "depth",
                                                           "ridges",
                                                           "barrier",
                                                           "fluid_level_floodedness",
                                                           "fluid_level_spread",
                                                           "lava",
                                                           "exclusion",
                                                           [SC_ROUTER_CHUNK_SURFACE] =
                                                               "chunk_surface_level",
                                                           "final_density",
                                                           "vein_toggle",
                                                           "vein_ridged",
                                                           "vein_gap"};
    for (sc_router_function which = first; which <= last; which++)
        read_function(in, which, object, names[which]);
}

// The older format keeps aquifers out of the climate of the deep dark, by a rule that is not data.
static const sc_density *deep_dark_exclusion(sc_density_graph *graph,
                                             const sc_density *const *router) {
    const double uneroded[] = {-INFINITY, -0.225F};
    const sc_density *terms[] = {router[SC_ROUTER_DEPTH], sc_density_constant(graph, -0.9F)};
    const sc_density *choice[3] = {router[SC_ROUTER_EROSION]};
    choice[1] =
        sc_density_add(graph, (sc_density){.op = SC_OP_ADD, .inputs = terms, .input_count = 2});
    choice[2] = sc_density_constant(graph, 0);
    return sc_density_add(graph, (sc_density){.op = SC_OP_RANGE_CHOICE,
                                              .inputs = choice,
                                              .input_count = 3,
                                              .numbers = uneroded,
                                              .number_count = 2});
}

static void read_older_router(const reader *in) {
    sc_noise_settings *settings = in->settings;
    settings->has_aquifers = sc_doc_bool(in->doc, in->json, "aquifers_enabled");
    settings->has_ore_veins = sc_doc_bool(in->doc, in->json, "ore_veins_enabled");
    settings->adds_beardifier = true;
    read_cell_size(&settings->shape, in->doc, sc_json_get(in->json, "noise"));
    read_functions(in, in->router, SC_ROUTER_TEMPERATURE, SC_ROUTER_LAVA);
    read_function(in, SC_ROUTER_PRELIMINARY_SURFACE, in->router, "preliminary_surface_level");
    read_functions(in, in->router, SC_ROUTER_FINAL_DENSITY, SC_ROUTER_VEIN_GAP);
    settings->router[SC_ROUTER_EXCLUSION] = deep_dark_exclusion(in->graph, settings->router);
    if (settings->has_aquifers && (settings->router[SC_ROUTER_BARRIER]->traits & SC_INTERPOLATES))
        sc_doc_unsupported(in->doc, sc_json_get(in->router, "barrier"),
                           "an interpolated aquifer barrier is not supported");
}

static bool is_beardifier(const sc_density *node) {
    return node->op == SC_OP_CONSTANT && (node->traits & SC_READS_BEARDIFIER);
}

// The noise step adds the beardifier itself, so it is taken out of a final density that is a sum.
static void take_out_beardifier(const reader *in) {
    const sc_density **router = in->settings->router, *sum = router[SC_ROUTER_FINAL_DENSITY];
    if (sum->op == SC_OP_ADD && (is_beardifier(sum->inputs[0]) || is_beardifier(sum->inputs[1]))) {
        in->settings->adds_beardifier = true;
        router[SC_ROUTER_FINAL_DENSITY] = sum->inputs[is_beardifier(sum->inputs[0]) ? 1 : 0];
    }
    for (int which = SC_ROUTER_BARRIER; which <= SC_ROUTER_FINAL_DENSITY; which++)
        in->graph->names_beardifier |= (router[which]->traits & SC_READS_BEARDIFIER) != 0;
}

static void read_newer_router(const reader *in) {
    sc_noise_settings *settings = in->settings;
    read_functions(in, in->router, SC_ROUTER_TEMPERATURE, SC_ROUTER_RIDGES);
    read_functions(in, in->router, SC_ROUTER_CHUNK_SURFACE, SC_ROUTER_FINAL_DENSITY);
    for (int which = SC_ROUTER_BARRIER; which <= SC_ROUTER_PRELIMINARY_SURFACE; which++)
        settings->router[which] = sc_density_constant(in->graph, 0);
    settings->has_aquifers = sc_json_get(in->json, "aquifers") != NULL;
    if (settings->has_aquifers) {
        const cJSON *aquifers = sc_doc_object(in->doc, in->json, "aquifers");
        read_functions(in, aquifers, SC_ROUTER_BARRIER, SC_ROUTER_EXCLUSION);
        read_function(in, SC_ROUTER_PRELIMINARY_SURFACE, aquifers, "surface_level");
    }
    take_out_beardifier(in);
    choose_cell_size(&settings->shape, settings->router[SC_ROUTER_FINAL_DENSITY]);
}

// A target of the older format is a row of the router's climate, in which depth is taken as 0.
static sc_spawn_target read_target_row(const reader *in, const cJSON *json) {
    sc_spawn_target target = {0};
    sc_climate_row row = sc_doc_climate_row(in->doc, json);
    for (int axis = 0; axis < SC_ROW_AXES; axis++) {
        bool is_sampled = axis != SC_DEPTH && axis != SC_CLIMATE_OFFSET;
        sc_spawn_range wanted = {is_sampled ? in->settings->router[axis]
                                            : sc_density_constant(in->graph, 0),
                                 row.ranges[axis]};
        SC_PUSH(target, wanted);
    }
    return target;
}

// A target of the newer format gives ranges by the names of density functions.
static sc_spawn_target read_target_map(const reader *in, const cJSON *json) {
    sc_spawn_target target = {0};
    const cJSON *ranges = sc_doc_object(in->doc, json, NULL), *range;
    cJSON_ArrayForEach (range, ranges) {
        if (!sc_packs_has(in->graph->noises->packs, "worldgen/density_function", range->string))
            sc_doc_fail(in->doc, range, "no pack has the worldgen/density_function \"%s\"",
                        range->string);
        g_autoptr(cJSON) name = cJSON_CreateString(range->string);
        sc_spawn_range wanted = {.function = sc_doc_density(in->graph, in->doc, name)};
        wanted.range = sc_doc_climate_range(in->doc, range);
        SC_PUSH(target, wanted);
    }
    return target;
}

static void read_spawn_targets(const reader *in) {
    sc_arena *arena = in->graph->noises->arena;
    const cJSON *list = sc_json_get(in->json, "spawn_target"), *json;
    size_t count = (size_t)cJSON_GetArraySize(list);
    sc_spawn_target *targets = SC_ARENA_NEW(arena, sc_spawn_target, count);
    in->settings->spawn_targets = targets;
    in->settings->spawn_target_count = count;
    cJSON_ArrayForEach (json, list) {
        *targets = sc_doc_has_change(in->doc, SC_MATERIAL_RULES) ? read_target_map(in, json)
                                                                 : read_target_row(in, json);
        SC_OWN(arena, *targets);
        targets++;
    }
}

sc_noise_settings sc_doc_noise_settings(sc_density_graph *graph, const sc_doc *doc,
                                        const cJSON *json, sc_height_range dimension) {
    sc_noise_settings settings = {.random = graph->noises->factory};
    settings.aquifer_random = sc_random_named_factory(&settings.random, "minecraft:aquifer");
    settings.ore_random = sc_random_named_factory(&settings.random, "minecraft:ore");
    settings.default_block = sc_doc_state(doc, json, "default_block");
    settings.default_fluid = sc_doc_state(doc, json, "default_fluid");
    settings.sea_level = sc_doc_int(doc, json, "sea_level", 2 * SC_LOWEST_Y, 2 * SC_HIGHEST_Y);
    settings.fills_by_columns =
        sc_game_has(sc_packs_game(graph->noises->packs), SC_FILL_BY_COLUMNS);
    read_height(&settings, doc, sc_doc_object(doc, json, "noise"), dimension);
    reader in = {&settings, graph, doc, json, sc_doc_object(doc, json, "noise_router")};
    if (sc_doc_has_change(doc, SC_MATERIAL_RULES))
        read_newer_router(&in);
    else
        read_older_router(&in);
    read_spawn_targets(&in);
    return settings;
}
