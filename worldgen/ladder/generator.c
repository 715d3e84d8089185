#include "worldgen/ladder/generator.h"

#include "sim/base/absolute_path.h"
#include "sim/data/identifier.h"
#include "worldgen/biome/zoom.h"
#include "worldgen/ladder/open_packs.h"
#include "worldgen/ladder/world_spawn.h"

// What messages call a definition that the options gave.
#define OWN_DEFINITION "the world's settings"

const cJSON *sc_find_dimension(sc_packs *packs, const char *preset, const char *dimension,
                               sc_doc *doc, sc_error *error) {
    if (!sc_packs_has(packs, "worldgen/world_preset", preset)) {
        g_autoptr(GPtrArray) ids = sc_packs_list(packs, "worldgen/world_preset");
        g_ptr_array_add(ids, NULL);
        g_autofree char *known = g_strjoinv(", ", (char **)ids->pdata);
        sc_fail(error, "unknown preset \"%s\"; the packs have %s", preset, known);
    }
    if (sc_packs_has(packs, "dimension", dimension))
        return sc_packs_read(packs, "dimension", dimension, doc, error) ? doc->root : NULL;
    if (!sc_packs_read(packs, "worldgen/world_preset", preset, doc, error))
        return NULL;
    g_autoptr(GString) known = g_string_new("");
    const cJSON *dimensions = sc_doc_object(doc, doc->root, "dimensions"), *entry;
    cJSON_ArrayForEach (entry, dimensions) {
        if (g_ascii_strcasecmp(sc_short_name(entry->string), sc_short_name(dimension)) == 0)
            return entry;
        g_string_append_printf(known, "%s%s", known->len ? ", " : "", sc_short_name(entry->string));
    }
    sc_fail(error, "unknown dimension \"%s\"; the preset has %s", dimension, known->str);
    return NULL;
}

sc_generator_options sc_default_generator_options(void) {
    return (sc_generator_options){.dimension = "overworld", .preset = "normal"};
}

// Starts the noise library and the density graph, which even a flat world has.
static void open_graph(sc_generator *generator, sc_random_kind kind) {
    generator->noises =
        sc_noise_library_open(generator->packs, &generator->arena, generator->seed, kind);
    generator->graph = sc_density_graph_open(&generator->noises);
    sc_density_constant(&generator->graph, 0);
}

// Loads what the game calls a FlatLevelSource. Its biome is plains unless it names another.
static void load_flat(sc_generator *generator, const sc_doc *doc, const cJSON *json) {
    const cJSON *settings = sc_doc_object(doc, json, "settings");
    g_autoptr(cJSON) plains = cJSON_CreateString("plains");
    generator->is_flat = true;
    generator->layers = sc_doc_flat_layers(doc, settings);
    SC_OWN(&generator->arena, generator->layers);
    open_graph(generator, SC_RANDOM_XOROSHIRO);
    sc_biome_source_read_fixed(&generator->biomes, generator->packs, &generator->arena, doc,
                               sc_json_get(settings, "biome") ? sc_json_get(settings, "biome")
                                                              : plains);
}

static const sc_spawn_settings *load_spawn_settings(sc_generator *generator) {
    const sc_biome_source *source = &generator->biomes;
    sc_spawn_settings *spawn_settings =
        SC_ARENA_NEW(&generator->arena, sc_spawn_settings, source->biomes.count);
    for (size_t i = 0; i < source->biomes.count; i++)
        spawn_settings[i] =
            sc_read_spawn_settings(generator->packs, &generator->arena,
                                   &source->biomes.items[i].doc, source->names.items[i]);
    return spawn_settings;
}

// Loads what the game calls a NoiseBasedChunkGenerator. If `biome` is set, it replaces the pack's
// biome source.
static void load_noise(sc_generator *generator, const sc_doc *from, const cJSON *json,
                       const char *biome) {
    sc_doc doc;
    const cJSON *settings = sc_packs_resolve(generator->packs, "worldgen/noise_settings", from,
                                             sc_doc_field(from, json, "settings"), &doc);
    open_graph(generator, sc_doc_random_kind(&doc, settings));
    generator->settings = sc_doc_noise_settings(
        &generator->graph, &doc, settings,
        (sc_height_range){generator->type.min_y, .height = generator->type.height});
    g_autoptr(cJSON) fixed = biome ? cJSON_CreateString(biome) : NULL;
    if (fixed)
        sc_biome_source_read_fixed(&generator->biomes, generator->packs, &generator->arena, from,
                                   fixed);
    else
        sc_biome_source_read(&generator->biomes, generator->packs, &generator->arena, from,
                             sc_doc_object(from, json, "biome_source"));
    if (sc_failed(from->error))
        return;
    for (int axis = 0; axis < SC_CLIMATE_AXES; axis++)
        generator->biomes.climate[axis] = generator->settings.router[axis];
    sc_surface_rules_read(&generator->surface, &generator->settings, &generator->biomes,
                          &generator->graph, &doc, settings);
    generator->carvers = sc_carvers_read(generator->packs, &generator->arena, &generator->biomes,
                                         generator->settings.anchors);
    if (!sc_doc_flag(&doc, settings, "disable_mob_generation"))
        generator->spawn_settings = load_spawn_settings(generator);
}

// Loads the features and the structures. `flat` is a flat generator's settings, or NULL.
static void load_decoration(sc_generator *generator, const sc_doc *doc, const cJSON *flat) {
    sc_height_range dimension = {generator->type.min_y, .height = generator->type.height};
    sc_structure_world structure_world = {.packs = generator->packs,
                                          .templates = generator->templates,
                                          .seed = generator->seed,
                                          .simd = generator->simd,
                                          .dimension = dimension,
                                          .graph = &generator->graph,
                                          .biomes = &generator->biomes,
                                          .settings = flat ? NULL : &generator->settings,
                                          .layers = flat ? &generator->layers : NULL,
                                          .flat_doc = *doc,
                                          .flat_settings = flat,
                                          .features = &generator->features,
                                          .find_origin = sc_find_dimension_origin,
                                          .generator = generator};
    generator->world = (sc_worldgen_dimension){
        .seed = generator->seed,
        .zoom_seed = sc_zoom_seed(generator->seed),
        .dimension = generator->type,
        .sea_level = sc_sea_level_of(&structure_world),
        .biomes = &generator->biomes,
        .temperature_noise =
            sc_temperature_noise_make(generator->game, sc_sea_level_of(&structure_world)),
        .region_randoms = sc_random_named_factory(&generator->noises.factory,
                                                  "minecraft:worldgen_region_random")};
    // The game's flat generator reports y from 0 to 383 whatever its dimension has, and vertical
    // anchors are measured from that.
    // Unverified: no capture holds features or structures that were generated in a flat world.
    sc_height_range flat_anchors = {MAX(dimension.min_y, 0), MIN(dimension.height, 384),
                                    generator->world.sea_level};
    generator->features =
        (sc_feature_loader){.packs = generator->packs,
                            .arena = &generator->arena,
                            .world = &generator->world,
                            .anchors = flat ? flat_anchors : generator->settings.anchors,
                            .simd = generator->simd,
                            .templates = generator->templates};
    sc_feature_loader_open(&generator->features);
    sc_rule_tags_read(&generator->world.tags, generator->packs, doc->error);
    generator->sorted_features =
        flat ? sc_sort_flat_features(&generator->features, doc, flat, &generator->layers)
             : sc_sort_features(&generator->features, doc->error);
    SC_OWN(&generator->arena, generator->sorted_features);
    if (!sc_failed(doc->error))
        generator->structures = sc_structures_load(&structure_world, doc->error);
}

static void load_dimension(sc_generator *generator, const sc_doc *doc, const char *biome) {
    enum { NOISE, FLAT, DEBUG };
    static const char *const kinds[] = {"noise", "flat", "debug"};
    generator->type = sc_doc_dimension_type(generator->packs, doc,
                                            sc_doc_field(doc, generator->definition, "type"));
    const cJSON *json = sc_doc_object(doc, generator->definition, "generator");
    int kind = sc_doc_choice(doc, json, "type", "generator", kinds, G_N_ELEMENTS(kinds));
    if (kind == DEBUG)
        sc_doc_unsupported(doc, json, "the debug generator is not supported");
    if (sc_failed(doc->error))
        return;
    if (kind == FLAT)
        load_flat(generator, doc, json);
    else
        load_noise(generator, doc, json, biome);
    if (!sc_failed(doc->error))
        load_decoration(generator, doc, kind == FLAT ? sc_json_get(json, "settings") : NULL);
}

static void load_for_seed(sc_generator *generator, sc_error *error) {
    sc_doc *doc = &generator->definition_doc;
    *doc = (sc_doc){OWN_DEFINITION, generator->own_definition, error, generator->game};
    if (generator->own_definition)
        generator->definition = generator->own_definition;
    else
        generator->definition =
            sc_find_dimension(generator->packs, sc_short_name(generator->preset),
                              sc_short_name(generator->dimension), doc, error);
    if (generator->definition)
        load_dimension(generator, doc, generator->fixed_biome);
}

static void unload_seed(sc_generator *generator) {
    g_clear_pointer(&generator->structures, sc_structures_free);
    sc_feature_loader_close(&generator->features);
    if (generator->graph.noises) {
        sc_density_graph_close(&generator->graph);
        sc_noise_library_close(&generator->noises);
    }
    sc_biome_source_clear(&generator->biomes);
    sc_arena_free(&generator->arena);
    memset(&generator->arena, 0, sizeof *generator - offsetof(sc_generator, arena));
}

static void keep_options(sc_generator *generator, const sc_generator_options *options) {
    sc_arena *arena = &generator->lasting;
    generator->seed = options->seed;
    generator->omits_structures = options->omits_structures;
    generator->dimension = sc_keep_identifier(arena, options->dimension);
    generator->preset = sc_keep_identifier(arena, options->preset);
    generator->fixed_biome = options->biome ? sc_arena_text(arena, options->biome) : NULL;
    generator->simd = options->simd == SC_SIMD_AUTO ? sc_simd_widest() : options->simd;
    for (const char *const *path = options->packs; path && *path; path++)
        SC_PUSH_IN(arena, generator->pack_paths, sc_keep_absolute_path(arena, *path));
}

sc_generator *sc_generator_open(const sc_generator_options *options, sc_error *error) {
    g_autoptr(sc_generator) generator = g_new0(sc_generator, 1);
    keep_options(generator, options);
    if (!sc_simd_available(generator->simd)) {
        sc_fail_unsupported(error, "this processor cannot run the %s build",
                            sc_simd_names[generator->simd]);
        return NULL;
    }
    const sc_game *game = options->game ? sc_game_named(options->game, error) : NULL;
    if (!sc_failed(error))
        generator->packs = sc_open_packs(options->packs, game, &generator->is_built_in, error);
    if (!generator->packs)
        return NULL;
    generator->game = sc_packs_game(generator->packs);
    generator->templates = sc_templates_create(generator->packs);
    return g_steal_pointer(&generator);
}

bool sc_generator_load(sc_generator *generator, cJSON *definition, sc_error *error) {
    unload_seed(generator);
    cJSON_Delete(generator->own_definition);
    generator->own_definition = definition;
    load_for_seed(generator, error);
    return !sc_failed(error);
}

sc_generator *sc_generator_create(const sc_generator_options *options, sc_error *error) {
    g_autoptr(sc_generator) generator = sc_generator_open(options, error);
    const char *text = generator ? options->definition : NULL;
    cJSON *definition = text ? sc_json_parse(text, strlen(text), OWN_DEFINITION, 1, error) : NULL;
    if (!sc_failed(error))
        sc_generator_load(generator, definition, error);
    return sc_failed(error) ? NULL : g_steal_pointer(&generator);
}

sc_generator_options sc_options_of_generator(const sc_generator *generator, sc_arena *arena) {
    const char **packs = SC_ARENA_NEW(arena, const char *, generator->pack_paths.count + 1);
    for (size_t i = 0; i < generator->pack_paths.count; i++)
        packs[i] = sc_arena_text(arena, generator->pack_paths.items[i]);
    g_autofree char *definition =
        generator->own_definition ? sc_json_print(generator->own_definition) : NULL;
    return (sc_generator_options){
        .seed = generator->seed,
        .packs = packs,
        .dimension = sc_arena_text(arena, generator->dimension),
        .preset = sc_arena_text(arena, generator->preset),
        .simd = generator->simd,
        .biome = generator->fixed_biome ? sc_arena_text(arena, generator->fixed_biome) : NULL,
        .omits_structures = generator->omits_structures,
        .definition = definition ? sc_arena_text(arena, definition) : NULL,
        .game = generator->game->name};
}

bool sc_generator_set_seed(sc_generator *generator, int64_t seed, sc_error *error) {
    unload_seed(generator);
    generator->seed = seed;
    load_for_seed(generator, error);
    return !sc_failed(error);
}

sc_chunk *sc_generator_empty_chunk(const sc_generator *generator, sc_chunk_pos pos) {
    sc_chunk *chunk = sc_chunk_create(pos, generator->type.min_y, generator->type.height);
    chunk->data_version = generator->game->data_version;
    chunk->state_heightmaps = generator->world.tags.heightmaps;
    return chunk;
}

bool sc_generator_is_built_in(const sc_generator *generator) {
    return generator->is_built_in;
}

void sc_generator_free(sc_generator *generator) {
    if (!generator)
        return;
    unload_seed(generator);
    g_clear_pointer(&generator->templates, sc_templates_free);
    sc_packs_free(generator->packs);
    cJSON_Delete(generator->own_definition);
    sc_arena_free(&generator->lasting);
    g_free(generator);
}
