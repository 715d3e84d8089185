// The forceload, setworldspawn and gamerule commands.
//
// Unverified: no capture of the real game checks these commands. The evidence is simctl's own
// tests, and whatever use the command blocks of other projects' test machines make of them.
#include "sim/command/call.h"
#include "sim/data/identifier.h"
#include "sim/data/upgrades/game_rule_steps.h"
#include "sim/level/tickets.h"

enum { MAX_FORCED_AT_ONCE = 256 };

static sc_pos read_column(sc_command_call *call) {
    int32_t x = sc_floor(sc_read_coordinate(call, SC_X, true));
    return (sc_pos){x, 0, sc_floor(sc_read_coordinate(call, SC_Z, true))};
}

static bool is_forced(const sc_level *level, sc_chunk_pos pos) {
    for (size_t i = 0; i < level->tickets->forced.count; i++)
        if (sc_chunk_pos_equal(level->tickets->forced.items[i], pos))
            return true;
    return false;
}

sc_command_result sc_setworldspawn_command(sc_command_call *call) {
    sc_pos pos = sc_read_pos(call);
    bool has_angle = !sc_at_end(call);
    double yaw = has_angle ? sc_read_number(call, "a yaw") : 0,
           pitch = has_angle ? sc_read_number(call, "a pitch") : 0;
    if (sc_may_change(call)) {
        sc_server *server = call->source.level->server;
        server->spawn = pos;
        server->awaits_spawn = false;
        server->spawn_dimension = call->source.level->dimension;
        server->spawn_yaw = (float)(yaw - 360 * floor((yaw + 180) / 360));
        server->spawn_pitch = (float)sc_clamp(pitch, -90, 90);
    }
    return (sc_command_result){1, 1};
}

sc_command_result sc_forceload_command(sc_command_call *call) {
    enum { ADD, REMOVE, QUERY };
    sc_level *level = call->source.level;
    int action = sc_take_keyword(call, "add remove query");
    if (action < 0)
        sc_fail(call->error, "expected add, remove or query after forceload");
    if (level && level->server->activity.is_bedrock)
        sc_fail(call->error, "under Bedrock's rule there is no forceload: use tickingarea");
    if (action == QUERY && sc_at_end(call))
        return sc_may_read(call) ? (sc_command_result){1, (int32_t)level->tickets->forced.count}
                                 : (sc_command_result){0};
    if (action == REMOVE && sc_take_keyword(call, "all") == 0) {
        if (sc_may_change(call))
            sc_release_all_chunks(level);
        return (sc_command_result){1, 0};
    }
    sc_pos first = read_column(call);
    if (action == QUERY)
        return sc_result_of_count(sc_may_read(call) && is_forced(level, sc_chunk_of(first)));
    sc_block_box corners = sc_block_box_between(first, sc_at_end(call) ? first : read_column(call));
    sc_area area = {sc_chunk_of(corners.low), sc_chunk_of(corners.high)};
    if (sc_area_chunks(area) > MAX_FORCED_AT_ONCE)
        sc_fail(call->error, "forceload takes at most %d chunks at once, not %" G_GINT64_FORMAT,
                MAX_FORCED_AT_ONCE, sc_area_chunks(area));
    if (!sc_may_change(call))
        return (sc_command_result){0};
    int32_t before = (int32_t)level->tickets->forced.count;
    sc_force_chunks(level, area, action == ADD);
    return sc_result_of_count(ABS((int32_t)level->tickets->forced.count - before));
}

sc_command_result sc_gamerule_command(sc_command_call *call) {
    enum { FIRE_RADIUS = SC_RULE_FIRE_SPREAD_RADIUS_AROUND_PLAYER };
    // doFireTick is an older rule. The game's own upgrade turns false into a fire spread radius of
    // 0, and true into the default radius.
    if (sc_take_keyword(call, "doFireTick") == 0) {
        bool is_on = sc_read_keyword(call, "false true") == 1;
        if (sc_may_change(call))
            call->source.level->server->game_rules[FIRE_RADIUS] =
                is_on ? sc_game_rules[FIRE_RADIUS].default_value : 0;
        return (sc_command_result){1, is_on};
    }
    const char *name = sc_read_word(call, "a game rule");
    bool is_inverted;
    int rule = sc_find_game_rule(sc_short_name(name), &is_inverted);
    sc_guess guess = {.typed = sc_short_name(name)};
    for (int i = 0; rule < 0 && i < SC_RULE_COUNT; i++)
        sc_guess_offer(&guess, sc_game_rules[i].name);
    if (rule < 0)
        sc_fail(call->error, "unknown game rule \"%s\"%s", name, guess.hint);
    if (rule < 0 || sc_at_end(call))
        return sc_may_read(call)
                   ? (sc_command_result){1,
                                         call->source.level->server->game_rules[rule] ^ is_inverted}
                   : (sc_command_result){0};
    int32_t lowest = 0;
    if (rule == FIRE_RADIUS)
        lowest = -1; // which means any distance
    else if (rule == SC_RULE_MAX_BLOCK_MODIFICATIONS)
        lowest = 1;
    int32_t value = sc_game_rules[rule].is_boolean
                        ? sc_take_keyword(call, "false true")
                        : sc_read_integer(call, "a value", lowest, INT32_MAX);
    if (sc_game_rules[rule].is_boolean && value < 0)
        sc_fail(call->error, "%s takes true or false", sc_game_rules[rule].name);
    if (sc_may_change(call))
        call->source.level->server->game_rules[rule] = value ^ is_inverted;
    return (sc_command_result){1, value};
}
