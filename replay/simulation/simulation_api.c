// The functions of simctl/simulation.h that make a simulation and change it. Each turns its
// arguments into what a session would hold, so a program and a session go the same way from there.
#include "replay/session/session_lines.h"
#include "replay/simulation/results.h"
#include "replay/simulation/snapshots/snapshot.h"
#include "sim/base/absolute_path.h"
#include "sim/data/identifier.h"

sc_simulation_options sc_default_simulation_options(void) {
    return (sc_simulation_options){.dimension = "overworld",
                                   .preset = "normal",
                                   .view_distance = SC_DEFAULT_DISTANCE,
                                   .simulation_distance = SC_DEFAULT_DISTANCE};
}

static bool check_distance(const char *name, int32_t chunks, sc_error *error) {
    return (chunks >= SC_MIN_DISTANCE && chunks <= SC_MAX_DISTANCE) ||
           sc_fail(error, "the %s distance must be from %d to %d chunks, not %d", name,
                   SC_MIN_DISTANCE, SC_MAX_DISTANCE, chunks);
}

static bool check_options(const sc_simulation_options *options, sc_error *error) {
    if (options->world > SC_WORLD_SAVE)
        return sc_fail(error, "unknown kind of world");
    if ((options->world == SC_WORLD_SAVE) != (options->save_path != NULL))
        return sc_fail(error,
                       "a world that is a save needs its path, and no other world takes one");
    if (options->order != SC_ORDER_POSITIONAL && options->order != SC_ORDER_PATCH)
        return sc_fail(error, "the order must be positional or patch: the others need an area that "
                              "is known beforehand");
    return check_distance("view", options->view_distance, error) &&
           check_distance("simulation", options->simulation_distance, error);
}

static const char *const *keep_paths(sc_session *session, const char *const *paths) {
    size_t count = 0;
    while (paths && paths[count])
        count++;
    const char **kept = SC_ARENA_NEW(&session->arena, const char *, count + 1);
    for (size_t i = 0; i < count; i++)
        kept[i] = sc_keep_absolute_path(&session->arena, paths[i]);
    return kept;
}

sc_simulation *sc_simulation_create(const sc_simulation_options *options, sc_error *error) {
    if (!check_options(options, error))
        return NULL;
    g_autoptr(sc_session) session = sc_session_create("the simulation");
    session->seed = options->seed;
    session->has_seed = options->overrides_save_seed;
    session->dimension = sc_keep_identifier(&session->arena, options->dimension);
    session->preset = sc_keep_identifier(&session->arena, options->preset);
    session->has_preset = !sc_names_vanilla(session->preset, "normal");
    session->world = options->world;
    // Other dimensions open the save and the packs later, when the program may be in another
    // folder.
    session->save_path =
        options->save_path ? sc_keep_absolute_path(&session->arena, options->save_path) : NULL;
    session->order = options->order;
    session->has_order = true;
    session->activity = (sc_activity){options->view_distance, options->simulation_distance,
                                      options->has_bedrock_activity};
    sc_simulation *simulation = sc_simulation_open(session, keep_paths(session, options->packs),
                                                   options->game, options->threads, error);
    if (simulation) {
        simulation->own_session = g_steal_pointer(&session);
        simulation->allows_unsupported = options->allows_unsupported;
    }
    return simulation;
}

// A program that went on unawares would trust a world that may no longer be the game's.
static bool report_unsupported(sc_simulation *simulation, sc_error *error) {
    const sc_server *server = simulation->server;
    if (simulation->allows_unsupported ||
        simulation->unsupported_reported >= server->unsupported.count)
        return true;
    g_autofree char *sentence =
        sc_describe_unsupported(server->unsupported.items[simulation->unsupported_reported]);
    simulation->unsupported_reported = server->unsupported.count;
    return sc_fail_unsupported(error, "%s", sentence);
}

// Whatever changes the world may also change a chunk that was read while it was not loaded.
static bool begin_change(sc_simulation *simulation, sc_error *error) {
    g_clear_pointer(&simulation->peeked, sc_chunk_free);
    return sc_simulation_is_sound(simulation, error);
}

static bool apply(sc_simulation *simulation, const char *dimension, sc_input input,
                  sc_error *error) {
    g_autofree char *name = dimension ? sc_identifier(dimension) : NULL;
    input.dimension = name;
    return begin_change(simulation, error) && sc_apply_input(simulation, &input, error) &&
           report_unsupported(simulation, error);
}

bool sc_simulation_run(sc_simulation *simulation, const char *dimension, const char *command,
                       sc_command_result *result, sc_error *error) {
    // As in a session, all of a command is read before any of it runs.
    sc_run_command(command, (sc_command_source){.game = simulation->provider->generator->game},
                   error);
    if (result)
        *result = (sc_command_result){0};
    return apply(simulation, dimension,
                 (sc_input){.kind = SC_INPUT_COMMAND, .command = command, .result = result}, error);
}

bool sc_check_location(sc_location at, sc_error *error) {
    const int32_t coordinates[] = {at.x, at.y, at.z};
    for (size_t i = 0; i < G_N_ELEMENTS(coordinates); i++)
        if (coordinates[i] < -SC_MAX_BLOCK_COORDINATE || coordinates[i] > SC_MAX_BLOCK_COORDINATE)
            return sc_fail(error, "(%d, %d, %d) is outside the world", at.x, at.y, at.z);
    return true;
}

bool sc_simulation_set_block(sc_simulation *simulation, sc_location at, const char *block,
                             sc_error *error) {
    sc_state_pattern pattern;
    if (!sc_check_location(at, error) || !sc_pattern_parse(&pattern, block, error))
        return false;
    sc_input input = sc_default_input(SC_INPUT_SET, (sc_pos){at.x, at.y, at.z});
    input.state = sc_pattern_state_in(simulation->provider->generator->game, pattern);
    return apply(simulation, at.dimension, input, error);
}

bool sc_simulation_apply(sc_simulation *simulation, const char *line, sc_error *error) {
    // This session only owns what the input points to, such as a build that was read for it.
    g_autoptr(sc_session) owner = sc_session_create("the input");
    g_autoptr(cJSON) json = sc_json_parse(line, strlen(line), owner->path, 1, error);
    sc_doc doc = SC_DOC(owner->path, json, error);
    if (sc_json_get(json, "tick") || sc_json_get(json, "expect"))
        sc_doc_fail(&doc, json,
                    "an input is applied now, so it takes no \"tick\" and no \"expect\"");
    if (sc_failed(error))
        return false;
    sc_input input = sc_read_input(owner, &doc);
    if (simulation->own_session)
        sc_session_add_build_caveat(simulation->own_session, input.build);
    const char *dimension =
        sc_json_get(json, "dimension") ? sc_doc_text(&doc, json, "dimension") : NULL;
    return apply(simulation, dimension, input, error);
}

bool sc_simulation_step(sc_simulation *simulation, int32_t ticks, sc_error *error) {
    if (ticks < 0)
        return sc_fail(error, "a simulation cannot step back: restore a snapshot");
    if (!begin_change(simulation, error))
        return false;
    for (int32_t i = 0; i < ticks; i++) {
        sc_server_forget_changes(simulation->server);
        if (!sc_simulation_tick(simulation, error) || !report_unsupported(simulation, error))
            return false;
    }
    return true;
}

int64_t sc_simulation_game_time(const sc_simulation *simulation) {
    return sc_ticks_run(simulation->level);
}

void *sc_simulation_snapshot(sc_simulation *simulation, size_t *size, sc_error *error) {
    if (!sc_simulation_is_sound(simulation, error))
        return NULL;
    g_autoptr(GString) snapshot = sc_snapshot_take(simulation);
    if (!sc_simulation_is_sound(simulation, error) || !sc_snapshot_is_readable(snapshot, error))
        return NULL;
    *size = snapshot->len;
    return g_string_free(g_steal_pointer(&snapshot), false);
}

bool sc_simulation_restore(sc_simulation *simulation, const void *snapshot, size_t size,
                           sc_error *error) {
    g_autoptr(GString) wanted = g_string_new_len(snapshot, (gssize)size);
    g_clear_pointer(&simulation->peeked, sc_chunk_free);
    // Restoring empties the world first, and only then finds what is wrong with a snapshot. So the
    // old world is kept until that is known. One that has failed keeps only its failure.
    sc_error old_failure = {0};
    g_autoptr(GString) backup =
        sc_simulation_is_sound(simulation, &old_failure) ? sc_snapshot_take(simulation) : NULL;
    if (backup && !sc_snapshot_is_readable(backup, error))
        return false;
    bool is_restored = sc_snapshot_restore(simulation, wanted, error);
    if (!is_restored && backup)
        sc_snapshot_restore(simulation, backup, &old_failure);
    if (!is_restored)
        simulation->level->error = old_failure;
    else
        simulation->unsupported_reported = 0;
    return is_restored && report_unsupported(simulation, error);
}
