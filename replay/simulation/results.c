#include "replay/simulation/results.h"

#include "corpus/anvil/files/extra_packs.h"
#include "corpus/corpus_files/provenance.h"
#include "corpus/memory_source.h"
#include "replay/simulation/level_settings.h"
#include "replay/simulation/new_chunks.h"
#include "replay/simulation/saves/loaded_forms.h"
#include "replay/simulation/saves/saved_world.h"
#include "sim/base/workers.h"
#include "sim/level/lighting.h"
#include "sim/tick/tick.h"

char *sc_describe_unsupported(sc_unsupported unsupported) {
    return g_strdup_printf("%s is not supported; it would have acted at (%d, %d, %d) in tick %d",
                           unsupported.what, unsupported.pos.x, unsupported.pos.y,
                           unsupported.pos.z, (int)unsupported.tick);
}

cJSON *sc_describe_simulation(const sc_simulation *simulation, const char *kind) {
    const sc_chunk_provider *provider = simulation->provider;
    const sc_server *server = simulation->server;
    cJSON *provenance = sc_provenance_create(kind, provider->seed, provider->generator->packs,
                                             provider->generator->is_built_in);
    if (provider->findings.lacks_seed)
        cJSON_DeleteItemFromObject(provenance, "seed");
    cJSON *options = cJSON_AddObjectToObject(provenance, "options");
    cJSON_AddStringToObject(options, "dimension", provider->generator->dimension);
    cJSON_AddStringToObject(options, "preset", provider->generator->preset);
    cJSON_AddStringToObject(options, "world", sc_world_kind_names[provider->session->world]);
    if (provider->session->world > SC_WORLD_FLAT)
        cJSON_AddStringToObject(options, "order", sc_order_names[provider->order]);
    cJSON_AddNumberToObject(options, "ticks", (double)sc_ticks_run(simulation->level));
    cJSON_AddNumberToObject(provenance, "game_time", (double)simulation->level->game_time);
    sc_write_level_settings(server, provenance);
    if (server->has_mobs)
        sc_provenance_add_caveat(provenance, SC_MOB_OMISSIONS);
    if (simulation->saved)
        sc_add_saved_data_caveats(simulation->saved, provenance);
    SC_EACH_LEVEL (level, server) {
        sc_provider_add_caveats(sc_provider_of(level), provenance);
    }
    for (size_t i = 0; i < provider->session->build_caveats.count; i++)
        sc_provenance_add_caveat(provenance, "%s", provider->session->build_caveats.items[i]);
    for (size_t i = 0; i < server->unsupported.count; i++) {
        g_autofree char *sentence = sc_describe_unsupported(server->unsupported.items[i]);
        sc_provenance_add_caveat(provenance, "%s", sentence);
    }
    return provenance;
}

sc_save_base sc_simulation_save_base(sc_simulation *simulation, sc_error *error) {
    sc_save_base base = {.input = sc_source_retain(simulation->provider->save),
                         .extra_packs = sc_extra_pack_paths(simulation->server->packs),
                         .threads = simulation->provider->threads};
    if (base.input && !sc_failed(error))
        sc_load_saved_chunks_again(simulation, &base, error);
    base.files = sc_saved_world_files(simulation, error);
    return base;
}

char *sc_simulation_caveats(const sc_simulation *simulation) {
    g_autoptr(cJSON) provenance = sc_describe_simulation(simulation, "corpus");
    return sc_json_print_utf8(sc_json_get(provenance, "caveats"));
}

// Gets each chunk once, on any thread.
typedef bool chunk_visitor(void *context, const char *dimension, const sc_chunk *chunk,
                           sc_error *error);

// The chunks of one level, numbered for the worker threads: first the loaded, then the unloaded.
typedef struct {
    const sc_level *level;
    const sc_live_chunks *loaded;
    const sc_chunk_positions *unloaded;
    chunk_visitor *visit;
    void *context;
} level_visit;

static bool visit_chunk(void *context, size_t index, int32_t worker, sc_error *error) {
    const level_visit *all = context;
    const char *dimension = all->level->dimension;
    if (index < all->loaded->count)
        return all->visit(all->context, dimension, all->loaded->items[index]->chunk, error);
    sc_chunk_pos pos = all->unloaded->items[index - all->loaded->count];
    g_autoptr(sc_chunk) chunk = sc_unloaded_get(sc_provider_of(all->level)->unloaded, pos, error);
    return chunk && all->visit(all->context, dimension, chunk, error);
}

static bool visit_chunks(sc_simulation *simulation, chunk_visitor *visit, void *context,
                         sc_error *error) {
    SC_EACH_LEVEL (level, simulation->server) {
        if (!sc_simulation_is_sound(simulation, error))
            return false;
        sc_update_light(level);
        SC_AUTO sc_live_chunks loaded = sc_level_list_chunks(level);
        SC_AUTO sc_chunk_positions unloaded =
            sc_unloaded_list(sc_provider_of(level)->unloaded, level->chunks.by_position);
        for (size_t i = 0; i < loaded.count; i++)
            sc_level_pack(level, loaded.items[i], level->game_time, false);
        level_visit all = {level, &loaded, &unloaded, visit, context};
        sc_run_tasks(sc_thread_count(simulation->provider->threads), loaded.count + unloaded.count,
                     visit_chunk, &all, error);
    }
    return !sc_failed(error);
}

// The visitor of one level's rings.
typedef struct {
    const char *dimension;
    chunk_visitor *visit;
    void *context;
} ring_visit;

static bool visit_ring_chunk(void *context, const sc_chunk *chunk, sc_error *error) {
    const ring_visit *all = context;
    return all->visit(all->context, all->dimension, chunk, error);
}

static bool visit_rings(sc_simulation *simulation, chunk_visitor *visit, void *context,
                        sc_error *error) {
    SC_EACH_LEVEL (level, simulation->server) {
        SC_AUTO sc_chunk_positions all = sc_chunks_ever_loaded(level);
        if (!sc_failed(error))
            sc_make_rings(sc_provider_of(level), &all, visit_ring_chunk,
                          &(ring_visit){level->dimension, visit, context}, error);
    }
    return !sc_failed(error);
}

static bool add_ring_to_store(void *store, const char *dimension, const sc_chunk *chunk,
                              sc_error *error) {
    return sc_store_add_ring(store, dimension, chunk, error);
}

static bool add_to_store(void *store, const char *dimension, const sc_chunk *chunk,
                         sc_error *error) {
    return sc_store_add(store, dimension, chunk, error);
}

// A save that came without a spawn is left for the game to find one, unless the run has needed it.
static void find_spawn_of_new_world(sc_simulation *simulation) {
    if (!simulation->provider->save)
        sc_world_spawn(simulation->server);
}

bool sc_store_simulation(sc_simulation *simulation, sc_store *store, sc_error *error) {
    if (!sc_store_takes_rings(store))
        return visit_chunks(simulation, add_to_store, store, error);
    find_spawn_of_new_world(simulation);
    if (!simulation->server->awaits_spawn)
        sc_store_set_spawn(store, simulation->server->spawn);
    return visit_chunks(simulation, add_to_store, store, error) &&
           visit_rings(simulation, add_ring_to_store, store, error);
}

bool sc_simulation_digest(sc_simulation *simulation, sc_world_digest *digest, sc_error *error) {
    g_autoptr(sc_store) store = sc_store_create(&(sc_outputs){0}, error);
    return store && sc_store_simulation(simulation, store, error) &&
           sc_store_finish(store, (sc_store_extras){0}, digest, error);
}

static bool add_to_memory(void *memory, const char *dimension, const sc_chunk *chunk,
                          sc_error *error) {
    sc_memory_source_add(memory, dimension, chunk);
    return true;
}

static bool add_ring_to_memory(void *memory, const char *dimension, const sc_chunk *chunk,
                               sc_error *error) {
    sc_memory_source_add_ring(memory, dimension, chunk);
    return true;
}

sc_source *sc_simulation_source(sc_simulation *simulation, sc_error *error) {
    const sc_generator *generator = simulation->provider->generator;
    g_autofree char *name = g_strdup_printf("the simulation at tick %" G_GINT64_FORMAT,
                                            sc_ticks_run(simulation->level));
    sc_memory_source memory = {0};
    sc_memory_source_start(&memory, name, &generator->pack_paths);
    sc_source_add_input(memory.source, simulation->provider->session->save_path);
    find_spawn_of_new_world(simulation);
    visit_chunks(simulation, add_to_memory, &memory, error);
    visit_rings(simulation, add_ring_to_memory, &memory, error);
    memory.source->base = sc_simulation_save_base(simulation, error);
    return sc_memory_source_finish(&memory, sc_describe_simulation(simulation, "corpus"),
                                   sc_provider_dimensions(simulation->provider), error);
}
