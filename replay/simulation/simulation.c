#include "replay/simulation/simulation.h"

#include "corpus/rings.h"
#include "replay/simulation/saves/save_rules.h"
#include "replay/simulation/saves/saved_world.h"
#include "replay/simulation/structure_blocks.h"
#include "sim/command/selector.h"
#include "sim/data/identifier.h"
#include "sim/level/foreign.h"
#include "sim/tick/tick.h"
#include "sim/world/stand_ins.h"

// Runs a command block's command, and returns its success count. The command is checked first,
// without a level. simctl cannot tell syntax that the game would reject from syntax that only
// simctl cannot read, so either is noted as unsupported. A command that fails as it runs just
// fails.
static int32_t run_command_block(void *context, sc_level *level, const char *text, sc_pos pos,
                                 sc_entity *minecart) {
    sc_simulation *simulation = context;
    sc_command_source source = {.game = level->view.tags->game,
                                .command_data = &simulation->command_data,
                                .pos = minecart ? minecart->pos : sc_centre_of(pos),
                                .has_position = true};
    sc_error error = {0};
    sc_run_command(text, source, &error);
    if (error.kind == SC_BAD_INPUT) {
        g_autofree char *what =
            g_strdup_printf("a command that cannot be read (%s)", error.message);
        sc_note_unsupported_everywhere(level, pos, what);
    }
    source.level = level;
    source.self = minecart;
    sc_command_result result =
        sc_failed(&error) ? (sc_command_result){0} : sc_run_command(text, source, &error);
    if (error.kind == SC_UNSUPPORTED) {
        g_autofree char *what = sc_unsupported_of_error(&error);
        sc_note_unsupported_everywhere(level, pos, what);
    }
    if (error.kind == SC_BAD_FUNCTION)
        sc_level_record_error(level, pos, &error);
    return sc_failed(&error) ? 0 : result.successes;
}

static void run_function(void *context, const char *id, sc_entity *entity, sc_vec pos) {
    sc_simulation *simulation = context;
    sc_level *level = entity->level;
    g_autofree char *text = g_strconcat("function ", id, NULL);
    sc_error error = {0};
    sc_run_command(text,
                   (sc_command_source){.level = level,
                                       .game = level->view.tags->game,
                                       .command_data = &simulation->command_data,
                                       .pos = pos,
                                       .has_position = true,
                                       .self = entity},
                   &error);
    if (error.kind == SC_UNSUPPORTED || error.kind == SC_BAD_FUNCTION)
        sc_level_record_error(level, sc_pos_at(pos), &error);
}

static const sc_nbt *find_score(void *context, const char *objective, const sc_entity *entity,
                                const char *name) {
    sc_arena arena = {0};
    const sc_nbt *score = sc_find_score(&((sc_simulation *)context)->command_data, objective,
                                        entity ? sc_score_holder_of(&arena, entity) : name);
    sc_arena_free(&arena);
    return score;
}

static const sc_nbt *find_storage(void *context, const char *id) {
    g_autofree char *full_id = sc_identifier(id);
    return sc_nbt_child(((sc_simulation *)context)->command_data.storage, full_id);
}

static sc_pos find_spawn(void *context) {
    sc_simulation *simulation = context;
    sc_error *error = &simulation->level->error;
    sc_pos spawn = simulation->server->spawn;
    const sc_chunk_provider *overworld =
        sc_simulation_provider(simulation, "minecraft:overworld", error);
    if (overworld)
        sc_provider_find_spawn(overworld, &spawn, error);
    return spawn;
}

sc_chunk_provider *sc_simulation_provider(sc_simulation *simulation, const char *dimension,
                                          sc_error *error) {
    for (size_t i = 0; i < simulation->providers.count; i++)
        if (strcmp(simulation->providers.items[i]->generator->dimension, dimension) == 0)
            return simulation->providers.items[i];
    sc_chunk_provider *provider = sc_chunk_provider_open(
        simulation->provider->session, simulation->provider->save, dimension, simulation->packs,
        simulation->provider->generator->game->name, simulation->provider->threads, error);
    if (!provider)
        return NULL;
    provider->order = simulation->provider->order;
    SC_PUSH(simulation->providers, provider);
    return provider;
}

sc_level *sc_simulation_find_level(const sc_simulation *simulation, const char *dimension) {
    if (!dimension)
        return simulation->level;
    SC_EACH_LEVEL (level, simulation->server) {
        if (strcmp(level->dimension, dimension) == 0)
            return level;
    }
    return NULL;
}

static sc_level *start_level(sc_simulation *simulation, sc_chunk_provider *provider) {
    sc_level *level = sc_provider_start_level(provider, simulation->server);
    if (simulation->saved)
        sc_load_level_data(level, simulation->saved, &level->error);
    return level;
}

sc_level *sc_simulation_level(sc_simulation *simulation, const char *dimension, sc_error *error) {
    sc_level *level = sc_simulation_find_level(simulation, dimension);
    if (level)
        return level;
    sc_chunk_provider *provider = sc_simulation_provider(simulation, dimension, error);
    return provider ? start_level(simulation, provider) : NULL;
}

static sc_level *open_level(void *simulation, const char *dimension, sc_error *error) {
    return sc_simulation_level(simulation, dimension, error);
}

void sc_simulation_set_order(sc_simulation *simulation, sc_order_kind order) {
    for (size_t i = 0; i < simulation->providers.count; i++)
        simulation->providers.items[i]->order = order;
}

static int compare_ids(const void *a, const void *b, void *unused) {
    return strcmp(a, b);
}

static void free_template(void *bytes) {
    g_string_free(bytes, true);
}

void sc_simulation_reset(sc_simulation *simulation) {
    sc_trace_listener *listener = simulation->level ? simulation->level->trace_listener : NULL;
    // Generations carry on, so that no handle of the old server finds an entity of the new one.
    uint32_t generation =
        simulation->server ? simulation->server->entity_handles.last_generation : 0;
    sc_server_free(simulation->server);
    for (size_t i = 0; i < simulation->providers.count; i++)
        sc_provider_forget_chunks(simulation->providers.items[i]);
    simulation->server = sc_provider_start_server(simulation->provider);
    simulation->server->entity_handles.last_generation = generation;
    simulation->server->open_level = open_level;
    simulation->server->run_command = run_command_block;
    simulation->server->run_structure_block = sc_run_structure_block;
    simulation->server->run_function = run_function;
    simulation->server->find_score = find_score;
    simulation->server->find_storage = find_storage;
    simulation->server->find_spawn = find_spawn;
    simulation->server->context = simulation;
    g_clear_pointer(&simulation->saved_templates, g_tree_unref);
    simulation->saved_templates = g_tree_new_full(compare_ids, NULL, g_free, free_template);
    sc_command_data_replace(&simulation->command_data, &(sc_command_data){0});
    sc_error error = {0};
    if (simulation->saved) {
        sc_load_settings(simulation->server, simulation->saved, &error);
        sc_load_loot_state(&simulation->server->loot, simulation->saved, &error);
        sc_load_command_data(&simulation->command_data, simulation->saved, &error);
    }
    simulation->level = start_level(simulation, simulation->provider);
    simulation->level->trace_listener = listener;
    if (sc_failed(&error))
        simulation->level->error = error;
    if (simulation->provider->save)
        sc_apply_save_findings(simulation);
}

void sc_simulation_reseed(sc_simulation *simulation, int64_t seed) {
    simulation->provider->seed = seed;
    sc_simulation_reset(simulation);
}

sc_simulation *sc_simulation_open(const sc_session *session, const char *const *packs,
                                  const char *game, int32_t threads, sc_error *error) {
    g_autoptr(sc_source) save = NULL;
    if (session->world == SC_WORLD_SAVE && !(save = sc_source_open(session->save_path, error)))
        return NULL;
    if (save)
        sc_take_in_rings(save);
    sc_chunk_provider *provider =
        sc_chunk_provider_open(session, save, session->dimension, packs, game, threads, error);
    if (!provider)
        return NULL;
    g_autoptr(sc_simulation) simulation = g_new0(sc_simulation, 1);
    simulation->packs = packs;
    simulation->allows_unsupported = true;
    simulation->provider = provider;
    SC_PUSH_IN(&simulation->arena, simulation->providers, provider);
    if (provider->save && provider->save->files)
        simulation->saved =
            sc_world_data_open(provider->save->files, provider->generator->game, error);
    sc_simulation_reset(simulation);
    if (sc_simulation_is_sound(simulation, error))
        sc_load_tickets(simulation, error);
    return sc_simulation_is_sound(simulation, error) ? g_steal_pointer(&simulation) : NULL;
}

void sc_simulation_free(sc_simulation *simulation) {
    if (!simulation)
        return;
    sc_server_free(simulation->server);
    sc_world_data_free(simulation->saved);
    for (size_t i = 0; i < simulation->providers.count; i++)
        sc_chunk_provider_free(simulation->providers.items[i]);
    sc_arena_free(&simulation->command_data.arena);
    g_clear_pointer(&simulation->saved_templates, g_tree_unref);
    sc_chunk_free(simulation->peeked);
    sc_session_free(simulation->own_session);
    sc_arena_free(&simulation->arena);
    g_free(simulation);
}

sc_chunk_positions sc_chunks_ever_loaded(const sc_level *level) {
    SC_AUTO sc_live_chunks loaded = sc_level_list_chunks(level);
    sc_chunk_positions all =
        sc_unloaded_list(sc_provider_of(level)->unloaded, level->chunks.by_position);
    for (size_t i = 0; i < loaded.count; i++)
        SC_PUSH(all, loaded.items[i]->pos);
    SC_SORT(all, sc_by_chunk_position);
    return all;
}

bool sc_simulation_is_sound(const sc_simulation *simulation, sc_error *error) {
    const sc_error *failure = sc_server_failure(simulation->server);
    if (!sc_failed(error) && failure)
        *error = *failure;
    return !sc_failed(error);
}

bool sc_simulation_tick(sc_simulation *simulation, sc_error *error) {
    sc_run_tick(simulation->server);
    return sc_simulation_is_sound(simulation, error) ||
           sc_fail_within(error, "tick %" G_GINT64_FORMAT, sc_ticks_run(simulation->level));
}

sc_state sc_peek_block(sc_level *level, sc_pos pos, GString *name) {
    sc_chunk_pos chunk_pos = sc_chunk_of(pos);
    if (sc_loaded_chunk(level, chunk_pos) || !sc_level_contains_y(level, pos.y)) {
        sc_append_block_name(name, level, pos, sc_get_block(level, pos));
        return sc_get_block(level, pos);
    }
    g_autoptr(sc_chunk) chunk = sc_provider_peek(sc_provider_of(level), chunk_pos, &level->error);
    if (!chunk)
        return SC_AIR;
    sc_chunk_append_state_name(name, chunk, sc_chunk_true_state(chunk, pos));
    return sc_chunk_get(chunk, pos.x, pos.y, pos.z);
}
