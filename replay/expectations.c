#include "replay/expectations.h"

#include "replay/data_check.h"
#include "replay/recording/probes.h"
#include "replay/simulation/player_inputs.h"
#include "replay/simulation/saves/old_terrain.h"
#include "sim/data/foreign_names.h"
#include "sim/level/foreign.h"
#include "sim/level/lighting.h"
#include "sim/level/tickets.h"
#include "sim/reach/foreign_reach.h"

static bool matches_block(sc_level *level, const sc_expectation *expectation, GString *expected,
                          GString *actual) {
    sc_state state = sc_peek_block(level, expectation->pos, actual);
    bool is_met = false;
    for (size_t i = 0; i < expectation->block_count; i++) {
        sc_state_pattern pattern = expectation->blocks[i];
        size_t start = g_string_append(expected, i ? " or " : "")->len;
        if (pattern.state == SC_STAND_IN)
            g_string_append(expected, expectation->foreign_blocks[i]);
        else
            sc_pattern_append_name(expected, pattern);
        is_met |= state == SC_STAND_IN ? sc_state_name_matches(expected->str + start, actual->str)
                                       : sc_pattern_matches(pattern, state);
    }
    return is_met;
}

static void append_stack(GString *out, const sc_server *server, sc_stack stack) {
    if (stack.count)
        g_string_append_printf(out, "%d x ", stack.count);
    if (stack.item == SC_ITEM_FOREIGN)
        g_string_append(out, sc_foreign_item_id(&server->components, stack));
    else
        g_string_append_printf(out, "minecraft:%s", sc_items[stack.item].name);
}

static bool matches_slot(const sc_server *server, const sc_expectation *expectation,
                         GString *expected, GString *actual, sc_error *error) {
    const sc_entity *player =
        expectation->player ? sc_require_player(server, expectation->player, error) : NULL;
    const sc_inventory *hand = player ? &player->player->inventory : &server->inventory;
    sc_stack held = hand->slots[expectation->slot],
             wanted = {.item = expectation->item, .count = (uint8_t)expectation->number};
    append_stack(expected, server, wanted);
    append_stack(actual, server, held);
    return held.item == wanted.item && (!wanted.count || held.count == wanted.count);
}

static int32_t activity_of(sc_level *level, sc_chunk_pos pos) {
    const sc_live_chunk *live = sc_loaded_chunk(level, pos);
    if (!live || sc_ticket_level(level, pos) > SC_LOADED_LEVEL)
        return SC_INACCESSIBLE;
    if (live->ticks_entities)
        return SC_ENTITY_TICKING;
    return live->ticks[SC_BLOCK_TICKS].is_running ? SC_BLOCK_TICKING : SC_BORDER;
}

// Returns the actual value for the kinds of expectation that compare a number.
static int32_t measure(sc_simulation *simulation, sc_level *level,
                       const sc_expectation *expectation, sc_command_reads *reads,
                       sc_error *error) {
    if (expectation->kind == SC_EXPECT_CHUNK_LEVEL)
        return sc_ticket_level(level, sc_chunk_of(expectation->pos));
    if (expectation->kind == SC_EXPECT_BLOCK_LIGHT || expectation->kind == SC_EXPECT_SKY_LIGHT) {
        if (!sc_loaded_chunk(level, sc_chunk_of(expectation->pos)))
            return sc_fail(error, "that block's chunk is not loaded, so it has no light");
        return sc_light_at(level,
                           expectation->kind == SC_EXPECT_SKY_LIGHT ? SC_LIGHT_LAYER_SKY
                                                                    : SC_LIGHT_LAYER_BLOCK,
                           expectation->pos);
    }
    if (expectation->kind == SC_EXPECT_POWER) {
        int power = sc_power_at(level, expectation->pos);
        if (power < 0)
            sc_fail(error, "the chunks around that block are not loaded");
        return power;
    }
    return sc_run_command(expectation->query,
                          (sc_command_source){.level = level,
                                              .game = level->view.tags->game,
                                              .command_data = &simulation->command_data,
                                              .is_query = true,
                                              .reads = reads},
                          error)
        .value;
}

static bool names_what_exists(const sc_game *game, const sc_expectation *expectation,
                              sc_error *error) {
    for (size_t i = 0; i < expectation->block_count; i++)
        if (!sc_require_state(game, expectation->blocks[i].state, error))
            return false;
    return sc_require_item(game, expectation->item, error);
}

// Returns the doubt about any expectation but a query, which notes its own reads.
static sc_doubt doubt_about(const sc_reach *reach, sc_level *level,
                            const sc_expectation *expectation) {
    sc_box block = sc_box_of_block(expectation->pos);
    switch (expectation->kind) {
    case SC_EXPECT_BLOCK: return sc_doubt_about_block(reach, level, expectation->pos);
    case SC_EXPECT_DATA:
        return expectation->data->selector ? (sc_doubt){0}
                                           : sc_doubt_about_block(reach, level, expectation->pos);
    case SC_EXPECT_POWER: return sc_doubt_around(reach, level, sc_box_inflate(block, 2));
    case SC_EXPECT_BLOCK_LIGHT:
    case SC_EXPECT_SKY_LIGHT: return sc_doubt_around(reach, level, sc_box_inflate(block, 15));
    case SC_EXPECT_CHUNK_LEVEL:
    case SC_EXPECT_ACTIVITY: return (sc_doubt){0};
    // The hand that belongs to no player is nowhere, so anything unsupported may have touched it.
    case SC_EXPECT_HOTBAR:
    case SC_EXPECT_SLOT:
        if (expectation->player)
            return sc_doubt_everywhere(reach);
        return (sc_doubt){.unsupported = level->server->unsupported.count
                                             ? level->server->unsupported.items[0].what
                                             : NULL};
    default: return sc_doubt_everywhere(reach);
    }
}

// Light and power depend on a foreign block nearby, whether or not anything has touched it.
static sc_doubt doubt_from_foreign_blocks(sc_level *level, const sc_expectation *expectation,
                                          sc_arena *arena) {
    sc_pos pos = expectation->pos, found;
    bool is_found = false;
    if (!level->foreign.has_blocks || !sc_loaded_chunk(level, sc_chunk_of(pos)))
        return (sc_doubt){0};
    if (expectation->kind == SC_EXPECT_POWER)
        is_found = sc_find_foreign_power(level, pos, &found);
    else if (expectation->kind == SC_EXPECT_BLOCK_LIGHT)
        is_found = sc_find_foreign_light(level, SC_LIGHT_LAYER_BLOCK, pos, &found);
    else if (expectation->kind == SC_EXPECT_SKY_LIGHT)
        is_found = sc_find_foreign_light(level, SC_LIGHT_LAYER_SKY, pos, &found);
    g_autofree char *what = is_found ? sc_describe_foreign_block(level, found) : NULL;
    return (sc_doubt){.unsupported = what ? sc_arena_text(arena, what) : NULL};
}

// What the game would do to an old chunk is named when that is loaded, so for one that is not, this
// asks the save. Returns the reason not to judge the expectation, or NULL.
static const char *doubt_about_unloaded(sc_level *level, const sc_expectation *expectation,
                                        sc_arena *arena) {
    if (expectation->kind != SC_EXPECT_BLOCK ||
        sc_loaded_chunk(level, sc_chunk_of(expectation->pos)))
        return NULL;
    g_autofree char *what = sc_unmodelled_part_at(sc_provider_of(level), expectation->pos);
    g_autofree char *reason = what ? sc_describe_doubt((sc_doubt){.unsupported = what}) : NULL;
    return reason ? sc_arena_text(arena, reason) : NULL;
}

sc_outcome sc_judge_expectation(sc_simulation *simulation, sc_reach *reach,
                                const sc_session_line *line, sc_arena *arena, sc_error *error) {
    // The session's list of lines may be reallocated as more are read from a stream.
    line = sc_arena_copy(arena, line, sizeof *line);
    const sc_expectation *expectation = &line->expectation;
    g_autoptr(GString) expected = g_string_new("");
    g_autoptr(GString) actual = g_string_new("");
    sc_judgement judgement = SC_NOT_JUDGED;
    sc_command_reads reads = {.reach = reach, .has_reach = true};
    sc_level *level = sc_simulation_level(simulation, expectation->dimension, error);
    if (!level || !names_what_exists(level->view.tags->game, expectation, error))
        return (sc_outcome){line, judgement, "", ""};
    const char *reason_not_to = doubt_about_unloaded(level, expectation, arena);
    if (reason_not_to)
        return (sc_outcome){line, judgement, "", reason_not_to};
    if (expectation->kind == SC_EXPECT_ACTIVITY) {
        int32_t activity = activity_of(level, sc_chunk_of(expectation->pos));
        g_string_assign(expected, sc_activity_names[expectation->number]);
        g_string_assign(actual, sc_activity_names[activity]);
        judgement = activity == expectation->number ? SC_MET : SC_NOT_MET;
    } else if (expectation->kind == SC_EXPECT_BLOCK) {
        judgement = matches_block(level, expectation, expected, actual) ? SC_MET : SC_NOT_MET;
    } else if (expectation->kind == SC_EXPECT_HOTBAR || expectation->kind == SC_EXPECT_SLOT) {
        judgement =
            matches_slot(level->server, expectation, expected, actual, error) ? SC_MET : SC_NOT_MET;
    } else if (expectation->kind == SC_EXPECT_DATA) {
        sc_command_source source = {.level = level,
                                    .game = level->view.tags->game,
                                    .command_data = &simulation->command_data,
                                    .is_query = true,
                                    .reads = &reads};
        judgement =
            sc_matches_data(source, expectation, expected, actual, error) ? SC_MET : SC_NOT_MET;
    } else {
        int32_t value = measure(simulation, level, expectation, &reads, error);
        g_string_printf(expected, "%d", expectation->number);
        g_string_printf(actual, "%d", value);
        judgement = value == expectation->number ? SC_MET : SC_NOT_MET;
    }
    // Where the world may no longer be the game's, neither verdict could be trusted.
    sc_doubt doubt = sc_either_doubt(reads.doubt, doubt_about(reach, level, expectation));
    doubt = sc_either_doubt(doubt, doubt_from_foreign_blocks(level, expectation, arena));
    if (sc_is_doubt(doubt)) {
        g_autofree char *reason = sc_describe_doubt(doubt);
        judgement = SC_NOT_JUDGED;
        g_string_assign(actual, reason);
    }
    if (!sc_failed(error))
        *error = level->error;
    return (sc_outcome){line, judgement, sc_arena_text(arena, expected->str),
                        sc_arena_text(arena, actual->str)};
}
