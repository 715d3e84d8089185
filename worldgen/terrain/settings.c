#include "worldgen/terrain/settings.h"

#include "sim/data/dimension.h"

sc_random_kind sc_doc_random_kind(const sc_doc *doc, const cJSON *settings) {
    return sc_doc_bool(doc, settings, "legacy_random_source") ? SC_RANDOM_LEGACY
                                                              : SC_RANDOM_XOROSHIRO;
}

static void read_shape(sc_noise_settings *settings, const sc_doc *doc, const cJSON *json,
                       sc_height_range dimension) {
    sc_height_range own;
    sc_cell_shape *shape = &settings->shape;
    sc_doc_height_range(doc, json, &own.min_y, &own.height);
    shape->min_y = MAX(own.min_y, dimension.min_y);
    shape->height = MIN(own.min_y + own.height, dimension.min_y + dimension.height) - shape->min_y;
    // The pack gives a cell's size in quarts.
    shape->cell_width = 4 * sc_doc_int(doc, json, "size_horizontal", 1, 4);
    shape->cell_height = 4 * sc_doc_int(doc, json, "size_vertical", 1, 4);
    settings->anchors = (sc_height_range){shape->min_y, MIN(own.height, dimension.height)};
    if (shape->height <= 0)
        sc_doc_fail(doc, json, "the noise lies wholly outside the dimension's height");
    if (16 % shape->cell_width != 0 || shape->min_y % shape->cell_height != 0 ||
        shape->height % shape->cell_height != 0)
        sc_doc_unsupported(
            doc, json, "cells that do not fit the chunk a whole number of times are not supported");
}

static void read_router(sc_noise_settings *settings, sc_density_graph *graph, const sc_doc *doc,
                        const cJSON *router) {
    static const char *const names[SC_ROUTER_FUNCTIONS] = {
        "temperature",
        "vegetation",
        "continents",
        "erosion",
        "depth",
        "ridges",
        "barrier",
        "fluid_level_floodedness",
        "fluid_level_spread",
        "lava",
        "preliminary_surface_level",
        "final_density",
        "vein_toggle",
        "vein_ridged",
        "vein_gap",
    };
    for (int route = 0; route < SC_ROUTER_FUNCTIONS; route++)
        settings->router[route] =
            sc_doc_density(graph, doc, sc_doc_field(doc, router, names[route]));
    if (settings->has_aquifers && (settings->router[SC_ROUTER_BARRIER]->traits & SC_INTERPOLATES))
        sc_doc_unsupported(doc, sc_json_get(router, "barrier"),
                           "an interpolated aquifer barrier is not supported");
}

sc_noise_settings sc_doc_noise_settings(sc_density_graph *graph, const sc_doc *doc,
                                        const cJSON *json, sc_height_range dimension) {
    sc_noise_settings settings = {.random = graph->noises->factory};
    settings.aquifer_random = sc_random_named_factory(&settings.random, "minecraft:aquifer");
    settings.ore_random = sc_random_named_factory(&settings.random, "minecraft:ore");
    settings.default_block = sc_doc_state(doc, json, "default_block");
    settings.default_fluid = sc_doc_state(doc, json, "default_fluid");
    settings.sea_level = sc_doc_int(doc, json, "sea_level", 2 * SC_LOWEST_Y, 2 * SC_HIGHEST_Y);
    settings.has_aquifers = sc_doc_bool(doc, json, "aquifers_enabled");
    settings.has_ore_veins = sc_doc_bool(doc, json, "ore_veins_enabled");
    read_shape(&settings, doc, sc_doc_object(doc, json, "noise"), dimension);
    read_router(&settings, graph, doc, sc_doc_object(doc, json, "noise_router"));
    return settings;
}
