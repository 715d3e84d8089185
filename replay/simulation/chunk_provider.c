// A chunk is looked for first among those that this run has unloaded, and then in the save. If it
// is in neither, it is made: at once for the void or a flat world, and otherwise by the generator.
#include "replay/simulation/chunk_provider.h"

#include "corpus/corpus_files/provenance.h"
#include "replay/simulation/climate.h"
#include "replay/simulation/level_settings.h"
#include "replay/simulation/live_features.h"
#include "replay/simulation/new_chunks.h"
#include "replay/simulation/saves/old_terrain.h"
#include "replay/simulation/session_game.h"
#include "sim/data/identifier.h"
#include "sim/level/tickets.h"
#include "sim/spawning/spawn_ground.h"
#include "sim/tick/tick.h"
#include "sim/world/heightmap.h"
#include "sim/world/stand_ins.h"
#include "worldgen/biome/zoom.h"
#include "worldgen/ladder/world_spawn.h"

enum { FLAT_SEA_LEVEL = -63 };

// A flat world has the flat preset's layers in whichever dimension the session is.
static void read_layers(sc_chunk_provider *provider, sc_error *error) {
    sc_doc doc;
    if (!sc_packs_read(provider->generator->packs, "worldgen/world_preset", "flat", &doc, error))
        return;
    const cJSON *overworld =
        sc_doc_object(&doc, sc_doc_object(&doc, doc.root, "dimensions"), "minecraft:overworld");
    provider->layers = sc_doc_flat_layers(
        &doc, sc_doc_object(&doc, sc_doc_object(&doc, overworld, "generator"), "settings"));
    SC_OWN(&provider->arena, provider->layers);
}

static sc_world_kind world_of(const sc_chunk_provider *provider) {
    bool is_generated = provider->session->is_scenario &&
                        strcmp(provider->generator->dimension, "minecraft:overworld") != 0;
    return is_generated ? SC_WORLD_GENERATED : provider->session->world;
}

// Returns whether its chunks are those of a flat world, which are plains.
static bool is_flat(const sc_chunk_provider *provider) {
    return world_of(provider) == SC_WORLD_FLAT ||
           (world_of(provider) == SC_WORLD_VOID && provider->session->is_scenario);
}

static int32_t sea_level_of(const sc_chunk_provider *provider) {
    return provider->generator->is_flat || is_flat(provider)
               ? FLAT_SEA_LEVEL
               : provider->generator->settings.sea_level;
}

static sc_generator *open_generator(sc_chunk_provider *provider, const char *dimension,
                                    const char *const *packs, const char *game, sc_error *error) {
    const sc_session *session = provider->session;
    sc_named_game named = sc_session_game(session, provider->save, game, error);
    if (sc_failed(error))
        return NULL;
    sc_generator_options options = {.seed = session->seed,
                                    .packs = packs,
                                    .dimension = dimension,
                                    .preset = session->preset,
                                    .omits_structures = session->omits_structures,
                                    .game = named.game ? named.game->name : NULL};
    sc_save_overrides overrides = {.overrides_seed = session->has_seed,
                                   .overrides_preset = session->has_preset};
    sc_generator *generator = provider->save
                                  ? sc_open_saved_generator(provider->save, options, overrides,
                                                            &provider->findings, error)
                                  : sc_generator_create(&options, error);
    // Packs that name no version are read as that one's, which may be why they cannot be read.
    if (!generator && named.game && !game)
        sc_fail_within(error, "%s is of Minecraft %s", named.origin, named.game->name);
    return generator;
}

sc_chunk_provider *sc_chunk_provider_open(const sc_session *session, sc_source *save,
                                          const char *name, const char *const *packs,
                                          const char *game, int32_t threads, sc_error *error) {
    g_autoptr(sc_chunk_provider) provider = g_new0(sc_chunk_provider, 1);
    *provider = (sc_chunk_provider){.session = session,
                                    .threads = threads,
                                    .order = session->order,
                                    .save = sc_source_retain(save)};
    provider->generator = open_generator(provider, name, packs, game, error);
    if (!provider->generator || sc_failed(error))
        return NULL;
    sc_generator *generator = provider->generator;
    provider->seed = generator->seed;
    sc_doc doc = generator->definition_doc;
    doc.error = error;
    const cJSON *dimension = generator->definition;
    provider->days =
        sc_doc_day_timelines(generator->packs, &doc, sc_doc_field(&doc, dimension, "type"));
    provider->temperature_noise =
        sc_temperature_noise_make(generator->game, sea_level_of(provider));
    provider->zoom_seed = sc_zoom_seed(provider->seed);
    provider->biomes = g_hash_table_new(g_str_hash, g_str_equal);
    provider->unloaded = sc_unloaded_create();
    provider->old_chunks = sc_chunk_table_create(g_free);
    provider->partial_chunks = sc_chunk_cache_create();
    provider->structure_finder = sc_structure_finder_create(generator->structures);
    provider->spawn_lists = g_hash_table_new(g_str_hash, g_str_equal);
    if (world_of(provider) == SC_WORLD_FLAT)
        read_layers(provider, error);
    return sc_failed(error) ? NULL : g_steal_pointer(&provider);
}

void sc_chunk_provider_free(sc_chunk_provider *provider) {
    if (!provider)
        return;
    if (provider->biomes) {
        g_hash_table_unref(provider->biomes);
        g_hash_table_unref(provider->spawn_lists);
        sc_unloaded_free(provider->unloaded);
        g_hash_table_unref(provider->old_chunks);
        sc_chunk_cache_free(provider->partial_chunks);
        sc_structure_finder_free(provider->structure_finder);
    }
    sc_arena_free(&provider->arena);
    sc_save_findings_clear(&provider->findings);
    sc_source_free(provider->save);
    sc_generator_free(provider->generator);
    g_free(provider);
}

bool sc_provider_can_generate(const sc_chunk_provider *provider, const char *purpose,
                              sc_error *error) {
    if (sc_failed(error) || !sc_failed(&provider->findings.refusal))
        return !sc_failed(error);
    *error = provider->findings.refusal;
    return sc_fail_within(error, "%s: %s in %s", provider->save->path, purpose,
                          provider->generator->dimension);
}

// Returns the names of the biomes in a chunk of the void or of a flat world, of which there is one.
static const char *const *flat_biomes_of(const sc_chunk_provider *provider) {
    static const char *const void_biomes[] = {"minecraft:the_void"};
    static const char *const flat_biomes[] = {"minecraft:plains"};
    return is_flat(provider) ? flat_biomes : void_biomes;
}

cJSON *sc_provider_dimensions(const sc_chunk_provider *provider) {
    // The built-in terrain is not that of a save which only lacks its settings.
    if (sc_failed(&provider->findings.refusal) && provider->generator->is_built_in)
        return cJSON_CreateObject();
    cJSON *dimensions = sc_generator_dimensions(provider->generator), *definition;
    if (world_of(provider) <= SC_WORLD_FLAT)
        cJSON_ArrayForEach (definition, dimensions) {
            sc_make_definition_flat(definition, *flat_biomes_of(provider), &provider->layers);
        }
    return dimensions;
}

// Makes a chunk of the void or of a flat world. The void is a flat world with no layers.
static sc_chunk *make_flat_chunk(const sc_chunk_provider *provider, sc_chunk_pos pos) {
    sc_chunk *chunk = sc_generator_empty_chunk(provider->generator, pos);
    chunk->status = SC_STATUS_FULL;
    chunk->biome_names = flat_biomes_of(provider);
    for (size_t i = 0; i < provider->layers.count; i++)
        for (int32_t column = 0; column < SC_COLUMNS; column++)
            sc_chunk_set(chunk, column & 15, chunk->min_y + (int32_t)i, column >> 4,
                         provider->layers.items[i]);
    return chunk;
}

bool sc_provider_check_chunk(const sc_chunk_provider *provider, const sc_chunk *chunk,
                             sc_error *error) {
    sc_dimension_type type = provider->generator->type;
    if (chunk->data_version > provider->generator->game->last_data_version &&
        sc_game_of_data_version(chunk->data_version))
        sc_fail(error, "it is of Minecraft %s, and the session is of %s",
                sc_chunk_game(chunk)->name, provider->generator->game->name);
    else if (chunk->min_y != type.min_y || chunk->section_count * 16 != type.height)
        sc_fail_unsupported(
            error, "its height is not the dimension's: pass the pack that it was made with");
    if (sc_failed(error))
        return sc_fail_within(error, "chunk (%d, %d)", chunk->pos.x, chunk->pos.z);
    return true;
}

static sc_chunk *read_saved(sc_chunk_provider *provider, sc_chunk_pos pos,
                            sc_unmodelled_parts *parts, sc_error *error) {
    g_autoptr(sc_chunk) chunk =
        provider->save ? sc_read_terrain(provider, pos, parts, error) : NULL;
    if (!chunk || chunk->section_count == 0)
        return NULL;
    if (chunk->status >= SC_STATUS_BIOMES && !sc_provider_check_chunk(provider, chunk, error)) {
        sc_fail_within(error, "%s", provider->save->path);
        return NULL;
    }
    sc_chunk_add_stand_ins(chunk);
    return g_steal_pointer(&chunk);
}

sc_chunk *sc_provider_read_saved(sc_chunk_provider *provider, sc_chunk_pos pos, sc_error *error) {
    return read_saved(provider, pos, NULL, error);
}

static sc_chunk *read_unloaded_chunk(sc_chunk_provider *provider, sc_chunk_pos pos,
                                     sc_error *error) {
    g_autoptr(sc_chunk) chunk = sc_unloaded_get(provider->unloaded, pos, error);
    if (!chunk || !sc_provider_check_chunk(provider, chunk, error))
        return NULL;
    sc_chunk_add_stand_ins(chunk);
    return g_steal_pointer(&chunk);
}

static sc_chunk *read_stored(void *context, sc_chunk_pos pos, sc_error *error) {
    sc_chunk_provider *provider = context;
    if (sc_unloaded_has(provider->unloaded, pos))
        return read_unloaded_chunk(provider, pos, error);
    g_autoptr(sc_chunk) saved = sc_provider_read_saved(provider, pos, error);
    return saved && saved->status >= SC_STATUS_CARVERS ? g_steal_pointer(&saved) : NULL;
}

static void store_chunk(void *context, const sc_chunk *chunk, sc_error *error) {
    sc_unloaded_put(((sc_chunk_provider *)context)->unloaded, chunk, error);
}

static bool supply_chunks(sc_chunk_provider *provider, const sc_chunk_pos *positions, size_t count,
                          sc_chunk **chunks, sc_unmodelled_parts *parts, sc_error *error) {
    SC_AUTO sc_chunk_positions missing = {0};
    for (size_t i = 0; i < count && !sc_failed(error); i++) {
        bool was_loaded = sc_unloaded_has(provider->unloaded, positions[i]);
        chunks[i] = was_loaded ? read_unloaded_chunk(provider, positions[i], error)
                               : read_saved(provider, positions[i], parts, error);
        if (!chunks[i] && world_of(provider) <= SC_WORLD_FLAT)
            chunks[i] = make_flat_chunk(provider, positions[i]);
        if (chunks[i] && chunks[i]->status == SC_STATUS_SPAWN)
            sc_finish_spawned(chunks[i]);
        if (!chunks[i] || (!was_loaded && chunks[i]->status < SC_STATUS_FULL))
            SC_PUSH(missing, positions[i]);
    }
    if (missing.count > 0 && !sc_failed(error))
        sc_finish_chunks(provider, &missing, positions, count, chunks, error);
    return !sc_failed(error);
}

static bool load_chunks(void *context, const sc_chunk_pos *positions, size_t count,
                        sc_chunk **chunks, sc_error *error) {
    sc_chunk_provider *provider = context;
    g_auto(sc_unmodelled_parts) parts = {0};
    if (!supply_chunks(provider, positions, count, chunks, &parts, error))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!sc_unloaded_has(provider->unloaded, positions[i]))
            sc_add_entities_without_terrain(provider, chunks[i], error);
    sc_note_unmodelled_parts(provider->level, &parts);
    return !sc_failed(error);
}

// A flat world's chunks are all alike, so the game's search ends at its first column if anywhere.
void sc_provider_find_spawn(const sc_chunk_provider *provider, sc_pos *spawn, sc_error *error) {
    if (world_of(provider) > SC_WORLD_FLAT) {
        if (sc_provider_can_generate(provider, "finding the world's spawn", error))
            sc_find_world_spawn(provider->generator, provider->threads, spawn, error);
        return;
    }
    g_autoptr(sc_chunk) chunk = make_flat_chunk(provider, (sc_chunk_pos){0, 0});
    sc_heightmaps_compute_live(chunk);
    *spawn = (sc_pos){0};
    if (!sc_find_spawn_ground(chunk, false, spawn))
        *spawn = (sc_pos){8, chunk->min_y + (int32_t)provider->layers.count, 8};
}

sc_chunk *sc_provider_peek(sc_chunk_provider *provider, sc_chunk_pos pos, sc_error *error) {
    g_autoptr(sc_chunk) chunk = NULL;
    return supply_chunks(provider, &pos, 1, &chunk, NULL, error) ? g_steal_pointer(&chunk) : NULL;
}

void sc_provider_forget_chunks(sc_chunk_provider *provider) {
    sc_unloaded_free(provider->unloaded);
    provider->unloaded = sc_unloaded_create();
    provider->generated_chunks = 0;
}

sc_level *sc_provider_start_level(sc_chunk_provider *provider, sc_server *server) {
    sc_host host = {load_chunks,
                    store_chunk,
                    read_stored,
                    sc_provider_climate,
                    sc_provider_noise_spawn_settings,
                    sc_provider_structure_mobs,
                    sc_provider_place_feature,
                    sc_provider_provide_state,
                    provider,
                    sc_provider_test_block,
                    sc_provider_is_in_structure,
                    sc_provider_locate_structure};
    sc_level *level = sc_level_create(
        server, &(sc_level_options){provider->generator->dimension, provider->generator->type,
                                    &provider->days, sea_level_of(provider),
                                    &provider->generator->world.tags, &sc_vanilla_rules, host});
    provider->level = level;
    level->tickets->defers_post_processing = provider->save != NULL;
    return level;
}

sc_server *sc_provider_start_server(const sc_chunk_provider *provider) {
    sc_server *server = sc_server_create(provider->seed, provider->generator->packs);
    server->activity = provider->session->activity;
    server->components.keeps_unknown_ids = provider->save != NULL;
    server->awaits_spawn = provider->session->world != SC_WORLD_VOID;
    if (!provider->save)
        return server;
    sc_read_level_settings(server, provider->save->provenance);
    server->start_time = MAX(sc_time_in_provenance(provider->save->provenance, "game_time"), 0);
    return server;
}

void sc_provider_add_caveats(const sc_chunk_provider *provider, cJSON *provenance) {
    const sc_generator *generator = provider->generator;
    if (provider->generated_chunks > 0 && generator->is_built_in &&
        !(provider->save && sc_is_only_layers(generator)))
        sc_provenance_add_caveat(provenance, SC_BUILT_IN_CAVEAT);
    if (provider->generated_chunks > 0 && provider->save && provider->save->files &&
        !provider->findings.is_listed)
        sc_provenance_add_caveat(
            provenance, "the save has no generator for %s, so that of the preset %s was used",
            generator->dimension, generator->preset);
    sc_add_save_caveats(&provider->findings, provenance);
    if (provider->has_unknown_biomes)
        sc_provenance_add_caveat(provenance,
                                 "biomes that the packs lack were taken to be mild and dry");
}
