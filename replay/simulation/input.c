// sc_apply_input: the one function through which every input reaches a simulation.
#include "replay/scenario/scenario.h"
#include "replay/simulation/actions.h"
#include "replay/simulation/player_inputs.h"
#include "replay/simulation/simulation.h"
#include "sim/command/selector.h"
#include "sim/level/tickets.h"

// A build's chunks are force-loaded, so that all of it ticks.
static void place_build(sc_level *level, const sc_input *input, sc_error *error) {
    sc_block_box bounds = sc_paste_bounds(input->build, input->paste);
    sc_area area = {sc_chunk_of(bounds.low), sc_chunk_of(bounds.high)};
    if (!sc_level_contains_y(level, bounds.low.y) || !sc_level_contains_y(level, bounds.high.y))
        sc_fail(error, "the build would run from y = %d to %d, which is outside this dimension",
                bounds.low.y, bounds.high.y);
    if (sc_area_chunks(area) > SC_MAX_LIVE_CHUNKS)
        sc_fail(error, "the build covers more than the limit of %d chunks", SC_MAX_LIVE_CHUNKS);
    if (sc_failed(error) || !sc_build_require(input->build, level->view.tags->game, error))
        return;
    sc_force_chunks(level, area, true);
    sc_paste(level, input->build, input->paste);
}

static void set_block(sc_level *level, const sc_input *input, sc_error *error) {
    const sc_game *game = level->view.tags->game;
    sc_state state =
        sc_pattern_state_in(game, (sc_state_pattern){input->state, (uint16_t)~input->left_out});
    if (sc_require_state(game, state, error))
        sc_set_block(level, input->click.pos, state, SC_UPDATE_NEIGHBOURS);
}

static void run_command(sc_command_source source, const sc_input *input, sc_error *error) {
    // A session is read before its version is known, and running skips what follows a condition
    // that fails. So that part is checked here for things that the version lacks.
    if (strstr(input->command, " run "))
        sc_run_command(input->command, (sc_command_source){.game = source.game}, error);
    if (sc_failed(error))
        return;
    sc_command_result result = sc_run_command(input->command, source, error);
    if (input->result)
        *input->result = result;
}

static void set_seed(sc_command_source source, const sc_input *input, sc_error *error) {
    sc_random random = sc_random_seeded(SC_RANDOM_LEGACY, input->seed);
    if (input->seeds_positions) {
        source.level->position_random = (int32_t)input->seed;
    } else if (!input->seeded) {
        source.level->random = random;
    } else {
        sc_arena arena = {0};
        sc_targets targets = sc_read_targets(&(sc_command_call){
            .rest = input->seeded, .source = source, .arena = &arena, .error = error});
        if (targets.count == 0)
            sc_fail(error, "%s finds no entity to seed", input->seeded);
        for (size_t i = 0; i < targets.count; i++)
            targets.items[i]->random = random;
        sc_arena_free(&arena);
    }
}

bool sc_apply_input(sc_simulation *simulation, const sc_input *input, sc_error *error) {
    sc_level *level = sc_simulation_level(simulation, input->dimension, error);
    if (!level)
        return false;
    sc_command_data *command_data = &simulation->command_data;
    sc_command_source source = {
        .level = level, .game = level->view.tags->game, .command_data = command_data};
    bool has_position =
        input->kind == SC_INPUT_SET || input->kind == SC_INPUT_USE || input->kind == SC_INPUT_BREAK;
    if (has_position &&
        !sc_check_loaded(&(sc_command_call){.source = source, .error = error}, input->click.pos))
        return false;
    sc_emit_trace_event(level, SC_DID_INPUT, input->click.pos, input->line, has_position);
    switch (input->kind) {
    case SC_INPUT_COMMAND: run_command(source, input, error); break;
    case SC_INPUT_SET: set_block(level, input, error); break;
    case SC_INPUT_BUILD: place_build(level, input, error); break;
    case SC_INPUT_SEED: set_seed(source, input, error); break;
    case SC_INPUT_JOIN: sc_join_player(simulation, level, input->player, error); break;
    case SC_INPUT_LEAVE:
        sc_remove_player(simulation->server, command_data, input->player->name, error);
        break;
    case SC_INPUT_PLAYER: sc_act_as_player(source, input, error); break;
    case SC_INPUT_TEST: sc_apply_test_input(level, input->test); break;
    case SC_INPUT_SCENARIO: sc_run_scenario_command(input->scenario); break;
    default: sc_act_by_hand(level, input, error);
    }
    sc_server_finish_changes(simulation->server);
    return sc_simulation_is_sound(simulation, error);
}
