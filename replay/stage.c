#include "replay/stage.h"

#include "replay/commands/call.h"
#include "replay/presence.h"
#include "sim/blocks/hand.h"
#include "sim/entity/player.h"
#include "sim/level/tickets.h"
#include "sim/tick/tick.h"

// simctl cannot tell a command that the game would reject from one that only simctl cannot read,
// so either is a gap. One that fails as it runs just fails.
static int32_t run_for_block(void *context, sc_level *level, const char *text, sc_pos pos) {
    sc_stage *stage = context;
    sc_speaker speaker = {NULL, &stage->memory, sc_middle_of(pos), true, NULL, false};
    sc_error error = {0};
    sc_run_command(text, speaker, &error);
    if (error.kind == SC_BAD_INPUT)
        sc_level_note_gap(level, pos, "a command that cannot be read (%s)", error.message);
    speaker.level = level;
    sc_result result = sc_failed(&error) ? (sc_result){0} : sc_run_command(text, speaker, &error);
    if (error.kind == SC_UNSUPPORTED || g_str_has_prefix(error.message, "function "))
        sc_level_absorb(level, pos, &error);
    return sc_failed(&error) ? 0 : result.successes;
}

sc_level *sc_stage_level(sc_stage *stage, const char *dimension, sc_error *error) {
    if (!dimension)
        return stage->level;
    SC_EACH_LEVEL (level, stage->server) {
        if (strcmp(level->dimension, dimension) == 0)
            return level;
    }
    sc_world *world = NULL;
    for (size_t i = 0; i < stage->worlds.count; i++)
        if (strcmp(stage->worlds.items[i]->generator->dimension, dimension) == 0)
            world = stage->worlds.items[i];
    if (!world) {
        world = sc_world_open(stage->world->session, dimension, stage->packs, stage->world->threads,
                              error);
        if (!world)
            return NULL;
        world->order = stage->world->order;
        SC_PUSH(stage->worlds, world);
    }
    return sc_world_start_level(world, stage->server);
}

static sc_level *open_level(void *stage, const char *dimension, sc_error *error) {
    return sc_stage_level(stage, dimension, error);
}

void sc_stage_set_order(sc_stage *stage, sc_order_kind order) {
    for (size_t i = 0; i < stage->worlds.count; i++)
        stage->worlds.items[i]->order = order;
}

void sc_stage_reset(sc_stage *stage) {
    sc_watcher *watcher = stage->level ? stage->level->watcher : NULL;
    sc_server_free(stage->server);
    stage->server = sc_world_start_server(stage->world);
    stage->server->open_level = open_level;
    stage->server->run_command = run_for_block;
    stage->server->context = stage;
    stage->level = sc_world_start_level(stage->world, stage->server);
    stage->level->watcher = watcher;
    sc_memory_start(&stage->memory, NULL, NULL);
}

sc_stage *sc_stage_open(const sc_session *session, const char *const *packs, int32_t threads,
                        sc_error *error) {
    sc_world *world = sc_world_open(session, session->dimension, packs, threads, error);
    if (!world)
        return NULL;
    sc_stage *stage = g_new0(sc_stage, 1);
    stage->packs = packs;
    SC_PUSH(stage->worlds, stage->world = world);
    sc_stage_reset(stage);
    return stage;
}

void sc_stage_free(sc_stage *stage) {
    if (!stage)
        return;
    sc_server_free(stage->server);
    for (size_t i = 0; i < stage->worlds.count; i++)
        sc_world_free(stage->worlds.items[i]);
    sc_arena_free(&stage->memory.arena);
    g_free(stage->worlds.items);
    g_free(stage);
}

static bool is_sound(const sc_stage *stage, sc_error *error) {
    const sc_error *failure = sc_server_failure(stage->server);
    if (!sc_failed(error) && failure)
        *error = *failure;
    return !sc_failed(error);
}

static void place_build(sc_level *level, const sc_input *input, sc_error *error) {
    sc_region bounds = sc_paste_bounds(input->build, input->paste);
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

bool sc_apply_input(sc_stage *stage, const sc_input *input, sc_error *error) {
    sc_level *level = sc_stage_level(stage, input->dimension, error);
    if (!level)
        return false;
    sc_speaker speaker = {.level = level, .memory = &stage->memory};
    bool has_a_block =
        input->kind == SC_INPUT_SET || input->kind == SC_INPUT_USE || input->kind == SC_INPUT_BREAK;
    if (has_a_block &&
        !sc_check_loaded(&(sc_call){.speaker = speaker, .error = error}, input->click.pos))
        return false;
    sc_notify(level, SC_DID_INPUT, input->click.pos, input->line, has_a_block);
    if (input->kind == SC_INPUT_COMMAND)
        sc_run_command(input->command, speaker, error);
    else if (input->kind == SC_INPUT_SET)
        sc_set_block(level, input->click.pos, input->state, SC_TELL_NEIGHBOURS);
    else if (input->kind == SC_INPUT_BUILD)
        place_build(level, input, error);
    else if (input->kind == SC_INPUT_JOIN)
        sc_join(level, &stage->memory, input->player, error);
    else if (input->kind == SC_INPUT_LEAVE)
        sc_leave(stage->server, &stage->memory, input->player->name, error);
    else if (input->kind == SC_INPUT_PLAYER)
        act_as_player(stage->server, input, error);
    else
        act_by_hand(level, input, error);
    sc_settle_levels(stage->server);
    return is_sound(stage, error);
}

bool sc_stage_tick(sc_stage *stage, sc_error *error) {
    sc_run_tick(stage->server);
    return is_sound(stage, error) ||
           sc_fail_within(error, "tick %" G_GINT64_FORMAT, stage->level->game_time);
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
