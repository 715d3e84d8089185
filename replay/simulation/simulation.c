#include "replay/simulation/simulation.h"

#include "replay/simulation/player_inputs.h"
#include "sim/blocks/interaction/hand.h"
#include "sim/command/call.h"
#include "sim/entity/player.h"
#include "sim/level/tickets.h"
#include "sim/tick/tick.h"

// simctl cannot tell a command that the game would reject from one that only simctl cannot read,
// so either is a gap. One that fails as it runs just fails.
static int32_t run_for_block(void *context, sc_level *level, const char *text, sc_pos pos) {
    sc_simulation *simulation = context;
    sc_command_source source = {NULL, &simulation->command_data, sc_middle_of(pos), true, NULL,
                                false};
    sc_error error = {0};
    sc_run_command(text, source, &error);
    if (error.kind == SC_BAD_INPUT)
        sc_note_unsupported(level, pos, "a command that cannot be read (%s)", error.message);
    source.level = level;
    sc_result result = sc_failed(&error) ? (sc_result){0} : sc_run_command(text, source, &error);
    if (error.kind == SC_UNSUPPORTED || g_str_has_prefix(error.message, "function "))
        sc_level_absorb(level, pos, &error);
    return sc_failed(&error) ? 0 : result.successes;
}

sc_level *sc_simulation_level(sc_simulation *simulation, const char *dimension, sc_error *error) {
    if (!dimension)
        return simulation->level;
    SC_EACH_LEVEL (level, simulation->server) {
        if (strcmp(level->dimension, dimension) == 0)
            return level;
    }
    sc_chunk_provider *world = NULL;
    for (size_t i = 0; i < simulation->worlds.count; i++)
        if (strcmp(simulation->worlds.items[i]->generator->dimension, dimension) == 0)
            world = simulation->worlds.items[i];
    if (!world) {
        world = sc_chunk_provider_open(simulation->world->session, dimension, simulation->packs,
                                       simulation->world->threads, error);
        if (!world)
            return NULL;
        world->order = simulation->world->order;
        SC_PUSH(simulation->worlds, world);
    }
    return sc_provider_start_level(world, simulation->server);
}

static sc_level *open_level(void *simulation, const char *dimension, sc_error *error) {
    return sc_simulation_level(simulation, dimension, error);
}

void sc_simulation_set_order(sc_simulation *simulation, sc_order_kind order) {
    for (size_t i = 0; i < simulation->worlds.count; i++)
        simulation->worlds.items[i]->order = order;
}

void sc_simulation_reset(sc_simulation *simulation) {
    sc_watcher *watcher = simulation->level ? simulation->level->watcher : NULL;
    // Generations carry on, so that no handle of the old server finds an entity of the new one.
    uint32_t generation =
        simulation->server ? simulation->server->entity_handles.last_generation : 0;
    sc_server_free(simulation->server);
    simulation->server = sc_provider_start_server(simulation->world);
    simulation->server->entity_handles.last_generation = generation;
    simulation->server->open_level = open_level;
    simulation->server->run_command = run_for_block;
    simulation->server->context = simulation;
    simulation->level = sc_provider_start_level(simulation->world, simulation->server);
    simulation->level->watcher = watcher;
    sc_command_data_start(&simulation->command_data, NULL, NULL);
}

sc_simulation *sc_simulation_open(const sc_session *session, const char *const *packs,
                                  int32_t threads, sc_error *error) {
    sc_chunk_provider *world =
        sc_chunk_provider_open(session, session->dimension, packs, threads, error);
    if (!world)
        return NULL;
    sc_simulation *simulation = g_new0(sc_simulation, 1);
    simulation->packs = packs;
    SC_PUSH(simulation->worlds, simulation->world = world);
    sc_simulation_reset(simulation);
    return simulation;
}

void sc_simulation_free(sc_simulation *simulation) {
    if (!simulation)
        return;
    sc_server_free(simulation->server);
    for (size_t i = 0; i < simulation->worlds.count; i++)
        sc_chunk_provider_free(simulation->worlds.items[i]);
    sc_arena_free(&simulation->command_data.arena);
    g_free(simulation->worlds.items);
    g_free(simulation);
}

static bool is_sound(const sc_simulation *simulation, sc_error *error) {
    const sc_error *failure = sc_server_failure(simulation->server);
    if (!sc_failed(error) && failure)
        *error = *failure;
    return !sc_failed(error);
}

static void place_build(sc_level *level, const sc_input *input, sc_error *error) {
    sc_block_box bounds = sc_paste_bounds(input->build, input->paste);
    sc_area area = {sc_chunk_of(bounds.low), sc_chunk_of(bounds.high)};
    if (!sc_level_holds_y(level, bounds.low.y) || !sc_level_holds_y(level, bounds.high.y))
        sc_fail(error, "the build would run from y = %d to %d, which is outside this dimension",
                bounds.low.y, bounds.high.y);
    if (sc_area_chunks(area) > SC_MAX_LIVE_CHUNKS)
        sc_fail(error, "the build covers more than the limit of %d chunks", SC_MAX_LIVE_CHUNKS);
    if (sc_failed(error))
        return;
    sc_force_chunks(level, area, true);
    sc_paste(level, input->build, input->paste);
}

static void change_hand(sc_level *level, sc_hand *hand, const sc_input *input, sc_error *error) {
    if (input->slot >= 0)
        hand->selected = input->slot;
    if (input->game_mode >= 0)
        hand->is_survival = input->game_mode == SC_SURVIVAL;
    if (input->item)
        hand->hotbar[hand->selected] = sc_stack_counted(
            sc_parse_item(input->item, &level->server->components, error), input->count);
}

static void act_as_player(sc_server *server, const sc_input *input, sc_error *error) {
    sc_entity *entity = sc_require_player(server, input->player->name, error);
    if (!entity)
        return;
    sc_steer(entity, input->player);
    change_hand(entity->level, &entity->player->hand, input, error);
    sc_click click;
    if (input->player->action != SC_NO_ACTION && sc_aim(entity, &click))
        (input->player->action == SC_USE_ACTION ? sc_use_block : sc_break_block)(entity->level,
                                                                                 &click);
}

static void act_by_hand(sc_level *level, const sc_input *input, sc_error *error) {
    sc_click click = input->click;
    click.hand = &level->server->hand;
    change_hand(level, click.hand, input, error);
    if (input->kind != SC_INPUT_HOTBAR)
        (input->kind == SC_INPUT_USE ? sc_use_block : sc_break_block)(level, &click);
}

bool sc_apply_input(sc_simulation *simulation, const sc_input *input, sc_error *error) {
    sc_level *level = sc_simulation_level(simulation, input->dimension, error);
    if (!level)
        return false;
    sc_command_source source = {.level = level, .command_data = &simulation->command_data};
    bool has_a_block =
        input->kind == SC_INPUT_SET || input->kind == SC_INPUT_USE || input->kind == SC_INPUT_BREAK;
    if (has_a_block &&
        !sc_check_loaded(&(sc_call){.source = source, .error = error}, input->click.pos))
        return false;
    sc_notify(level, SC_DID_INPUT, input->click.pos, input->line, has_a_block);
    if (input->kind == SC_INPUT_COMMAND)
        sc_run_command(input->command, source, error);
    else if (input->kind == SC_INPUT_SET)
        sc_set_block(level, input->click.pos, input->state, SC_TELL_NEIGHBOURS);
    else if (input->kind == SC_INPUT_BUILD)
        place_build(level, input, error);
    else if (input->kind == SC_INPUT_JOIN)
        sc_join(level, &simulation->command_data, input->player, error);
    else if (input->kind == SC_INPUT_LEAVE)
        sc_leave(simulation->server, &simulation->command_data, input->player->name, error);
    else if (input->kind == SC_INPUT_PLAYER)
        act_as_player(simulation->server, input, error);
    else
        act_by_hand(level, input, error);
    sc_settle_levels(simulation->server);
    return is_sound(simulation, error);
}

bool sc_simulation_tick(sc_simulation *simulation, sc_error *error) {
    sc_run_tick(simulation->server);
    return is_sound(simulation, error) ||
           sc_fail_within(error, "tick %" G_GINT64_FORMAT, simulation->level->game_time);
}

sc_state sc_peek_block(sc_level *level, sc_pos pos) {
    sc_chunk_pos place = sc_chunk_of(pos);
    if (sc_loaded_chunk(level, place) || !sc_level_holds_y(level, pos.y))
        return sc_get_block(level, pos);
    g_autoptr(sc_chunk) chunk = NULL;
    return level->host.load_chunks(level->host.context, &place, 1, &chunk, &level->error)
               ? sc_chunk_get(chunk, pos.x, pos.y, pos.z)
               : SC_AIR;
}
