#include "replay/simulation/chunk_provider.h"

#include "corpus/corpus_files/provenance.h"
#include "replay/simulation/climate.h"
#include "replay/simulation/level_settings.h"
#include "sim/data/identifier.h"
#include "sim/tick/tick.h"
#include "worldgen/biome/zoom.h"
#include "worldgen/features/live.h"
#include "worldgen/ladder/requests.h"

#include <simctl/version.h>

#include <stdlib.h>

enum { FLAT_SEA_LEVEL = -63 };

// A flat world has the flat preset's layers in whichever dimension the session is.
static void read_layers(sc_chunk_provider *world, sc_error *error) {
    sc_doc doc;
    if (!sc_packs_read(world->generator->packs, "worldgen/world_preset", "flat", &doc, error))
        return;
    const cJSON *overworld =
        sc_doc_object(&doc, sc_doc_object(&doc, doc.root, "dimensions"), "minecraft:overworld");
    world->layers = sc_doc_flat_layers(
        &doc, sc_doc_object(&doc, sc_doc_object(&doc, overworld, "generator"), "settings"));
}

static int32_t sea_level_of(const sc_chunk_provider *world) {
    return world->generator->is_flat || world->session->world == SC_WORLD_FLAT
               ? FLAT_SEA_LEVEL
               : world->generator->settings.sea_level;
}

sc_chunk_provider *sc_chunk_provider_open(const sc_session *session, const char *name,
                                          const char *const *packs, int32_t threads,
                                          sc_error *error) {
    g_autoptr(sc_chunk_provider) world = g_new0(sc_chunk_provider, 1);
    *world = (sc_chunk_provider){
        .session = session, .threads = threads, .seed = session->seed, .order = session->order};
    if (session->world == SC_WORLD_SAVE) {
        world->save = sc_source_open(session->save_path, error);
        if (!world->save)
            return NULL;
        const char *seed = cJSON_GetStringValue(sc_json_get(world->save->provenance, "seed"));
        if (seed && !session->has_seed)
            world->seed = sc_seed_from_text(seed);
    }
    world->generator = sc_generator_create(
        &(sc_generator_options){
            .seed = world->seed, .packs = packs, .dimension = name, .preset = session->preset},
        error);
    if (!world->generator || sc_failed(error))
        return NULL;
    sc_generator *generator = world->generator;
    sc_doc doc;
    const cJSON *dimension =
        sc_find_dimension(generator->packs, generator->preset, generator->dimension, &doc, error);
    world->days = sc_doc_days(generator->packs, &doc, sc_doc_field(&doc, dimension, "type"));
    world->thermometer = sc_thermometer_make(sea_level_of(world));
    world->zoom_seed = sc_zoom_seed(world->seed);
    world->biomes = g_hash_table_new(g_str_hash, g_str_equal);
    world->unloaded = sc_unloaded_create();
    world->half_made = sc_chunk_cache_create();
    world->structure_finder = sc_structure_finder_create(generator->structures);
    world->spawn_lists = g_hash_table_new(g_str_hash, g_str_equal);
    if (session->world == SC_WORLD_FLAT)
        read_layers(world, error);
    return sc_failed(error) ? NULL : g_steal_pointer(&world);
}

void sc_chunk_provider_free(sc_chunk_provider *world) {
    if (!world)
        return;
    if (world->biomes) {
        g_hash_table_unref(world->biomes);
        g_hash_table_unref(world->spawn_lists);
        sc_unloaded_free(world->unloaded);
        sc_chunk_cache_free(world->half_made);
        sc_structure_finder_free(world->structure_finder);
    }
    sc_arena_free(&world->arena);
    sc_source_free(world->save);
    sc_generator_free(world->generator);
    g_free(world->layers.items);
    g_free(world);
}

static sc_chunk *make_plain_chunk(const sc_chunk_provider *world, sc_chunk_pos pos) {
    static const char *const biomes[] = {"minecraft:the_void", "minecraft:plains"};
    sc_chunk *chunk =
        sc_chunk_create(pos, world->generator->type.min_y, world->generator->type.height);
    chunk->status = SC_STATUS_FULL;
    chunk->biome_names = &biomes[world->session->world == SC_WORLD_FLAT];
    for (size_t i = 0; i < world->layers.count; i++)
        for (int32_t column = 0; column < SC_COLUMNS; column++)
            sc_chunk_set(chunk, column & 15, chunk->min_y + (int32_t)i, column >> 4,
                         world->layers.items[i]);
    return chunk;
}

bool sc_provider_fits(const sc_chunk_provider *world, const sc_chunk *chunk, sc_error *error) {
    sc_dimension_type type = world->generator->type;
    if (chunk->foreign_names.count > 0)
        sc_fail_unsupported(error, "it holds %s, which is not a block state of " SC_GAME_VERSION,
                            chunk->foreign_names.items[0]);
    else if (chunk->min_y != type.min_y || chunk->section_count * 16 != type.height)
        sc_fail_unsupported(
            error, "its height is not the dimension's: pass the pack that it was made with");
    return !sc_failed(error) || sc_fail_within(error, "chunk (%d, %d)", chunk->pos.x, chunk->pos.z);
}

// NULL, with no error, if the save has no terrain there.
static sc_chunk *read_saved_chunk(sc_chunk_provider *world, sc_chunk_pos pos, sc_error *error) {
    const sc_source_entry *entry =
        sc_source_find(world->save, (sc_place){world->generator->dimension, pos});
    g_autoptr(sc_chunk) chunk = entry ? sc_source_chunk(world->save, entry, error) : NULL;
    if (!chunk || chunk->section_count == 0 || chunk->status < SC_STATUS_CARVERS)
        return NULL;
    if (sc_provider_fits(world, chunk, error))
        return g_steal_pointer(&chunk);
    sc_fail_within(error, "%s", world->save->path);
    return NULL;
}

static sc_chunk *read_stored(void *context, sc_chunk_pos pos, sc_error *error) {
    sc_chunk_provider *world = context;
    if (!sc_unloaded_has(world->unloaded, pos))
        return world->save ? read_saved_chunk(world, pos, error) : NULL;
    g_autoptr(sc_chunk) chunk = sc_unloaded_get(world->unloaded, pos, error);
    return chunk && sc_provider_fits(world, chunk, error) ? g_steal_pointer(&chunk) : NULL;
}

static void store_chunk(void *context, const sc_chunk *chunk, sc_error *error) {
    sc_unloaded_put(((sc_chunk_provider *)context)->unloaded, chunk, error);
}

typedef struct {
    const sc_chunk_pos *positions;
    size_t count;
    sc_chunk **chunks;
} delivery;

static int compare_positions(const void *a, const void *b) {
    return sc_chunk_pos_compare(*(const sc_chunk_pos *)a, *(const sc_chunk_pos *)b);
}

static bool keep_generated(void *context, const sc_chunk *made, sc_error *error) {
    const delivery *wanted = context;
    const sc_chunk_pos *found =
        bsearch(&made->pos, wanted->positions, wanted->count, sizeof made->pos, compare_positions);
    wanted->chunks[found - wanted->positions] = sc_chunk_copy(made);
    return true;
}

static bool load_chunks(void *context, const sc_chunk_pos *positions, size_t count,
                        sc_chunk **chunks, sc_error *error) {
    sc_chunk_provider *world = context;
    SC_LIST(sc_chunk_pos) missing = {0};
    for (size_t i = 0; i < count && !sc_failed(error); i++) {
        chunks[i] = read_stored(world, positions[i], error);
        world->unfinished_chunks += chunks[i] && chunks[i]->status < SC_STATUS_FULL &&
                                    !sc_unloaded_has(world->unloaded, positions[i]);
        if (!chunks[i] && world->session->world <= SC_WORLD_FLAT)
            chunks[i] = make_plain_chunk(world, positions[i]);
        if (!chunks[i])
            SC_PUSH(missing, positions[i]);
    }
    sc_areas areas = sc_areas_covering(missing.items, missing.count);
    sc_job job = {.status = SC_STATUS_FULL,
                  .threads = world->threads,
                  .order.kind = world->order,
                  .sink = keep_generated,
                  .context = &(delivery){positions, count, chunks}};
    if (areas.count > 0 && !sc_failed(error))
        sc_run_ladder(world->generator,
                      &(sc_ladder_job){.job = job,
                                       .areas = areas.items,
                                       .area_count = areas.count,
                                       .cache = world->half_made},
                      error);
    world->generated_chunks += (int64_t)missing.count;
    g_free(areas.items);
    g_free(missing.items);
    return !sc_failed(error);
}

static bool place_feature(void *context, sc_level *level, const char *id, sc_pos pos) {
    sc_generator *generator = ((sc_chunk_provider *)context)->generator;
    sc_error error = {0};
    bool has_grown =
        sc_place_in_level(&generator->features, level, id, pos, &level->random, &error);
    sc_level_absorb(level, pos, &error);
    return has_grown;
}

sc_chunk *sc_provider_peek(sc_chunk_provider *world, sc_chunk_pos pos, sc_error *error) {
    g_autoptr(sc_chunk) chunk = NULL;
    return load_chunks(world, &pos, 1, &chunk, error) ? g_steal_pointer(&chunk) : NULL;
}

void sc_provider_forget_chunks(sc_chunk_provider *world) {
    sc_unloaded_free(world->unloaded);
    world->unloaded = sc_unloaded_create();
    world->generated_chunks = world->unfinished_chunks = 0;
}

sc_level *sc_provider_start_level(sc_chunk_provider *world, sc_server *server) {
    sc_host host = {load_chunks,
                    store_chunk,
                    read_stored,
                    sc_world_climate,
                    sc_provider_noise_spawn_settings,
                    sc_world_structure_mobs,
                    place_feature,
                    world};
    return sc_level_create(
        server, &(sc_level_options){world->generator->dimension, world->generator->type,
                                    &world->days, sea_level_of(world),
                                    &world->generator->world.tags, &sc_vanilla_rules, host});
}

sc_server *sc_provider_start_server(const sc_chunk_provider *world) {
    sc_server *server = sc_server_create(world->seed, world->generator->packs);
    server->activity = world->session->activity;
    if (world->save)
        sc_read_level_settings(server, world->save->provenance);
    return server;
}

void sc_provider_add_caveats(const sc_chunk_provider *world, cJSON *provenance) {
    if (world->generated_chunks > 0 && world->generator->is_built_in)
        sc_provenance_add_caveat(provenance, SC_BUILT_IN_CAVEAT);
    if (world->has_unknown_biomes)
        sc_provenance_add_caveat(provenance,
                                 "biomes that the packs lack were taken to be mild and dry");
    if (world->unfinished_chunks > 0)
        sc_provenance_add_caveat(provenance,
                                 "%" G_GINT64_FORMAT
                                 " chunks of the save were unfinished, and were used as they were",
                                 world->unfinished_chunks);
}
