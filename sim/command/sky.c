// The time, weather and difficulty commands.
//
// Unverified: no capture of the real game checks these commands. The evidence is simctl's own
// tests, and whatever use the command blocks of other projects' test machines make of them.
#include "sim/command/call.h"
#include "sim/environment/weather.h"

enum { SECOND_TICKS = 20, DAY_TICKS = 24000, MAX_TICKS = 1 << 30 };

// Reads a time argument, and rounds it to whole ticks. Its unit is t for ticks (the default), s for
// seconds or d for days.
static int32_t read_duration(sc_command_call *call, int32_t min_ticks) {
    g_autofree char *word = g_ascii_strdown(sc_read_word(call, "a time"), -1);
    char *unit = word + strcspn(word, "tsd");
    double scale = 1;
    if (*unit == 'd')
        scale = DAY_TICKS;
    else if (*unit == 's')
        scale = SECOND_TICKS;
    sc_command_call number = *call;
    number.rest = word;
    if (*unit && !unit[1])
        *unit = '\0';
    double ticks = floor(sc_read_number(&number, "a time") * scale + 0.5);
    if (ticks < min_ticks || ticks > MAX_TICKS)
        sc_fail(call->error, "expected a time from %d to %d ticks", min_ticks, MAX_TICKS);
    return sc_failed(call->error) ? min_ticks : (int32_t)ticks;
}

sc_command_result sc_time_command(sc_command_call *call) {
    enum { QUERY, SET, ADD };
    enum { GAMETIME, TIME, DAYTIME, DAY };
    static const int32_t named_times[] = {1000, 6000, 13000, 18000}; // day, noon, night, midnight
    sc_level *level = call->source.level;
    int action = sc_read_keyword(call, "query set add");
    if (action == QUERY) {
        int what = sc_read_keyword(call, "gametime time daytime day");
        const sc_game *game = call->source.game;
        if (game && what == TIME && !sc_game_has(game, SC_WORLD_CLOCKS))
            sc_fail(call->error, "Minecraft %s has no \"time query time\"", game->name);
        if (game && what == DAY && sc_game_has(game, SC_WORLD_CLOCKS))
            sc_fail_unsupported(call->error, "asking for the time of a timeline is not supported");
        if (!sc_may_read(call))
            return (sc_command_result){0};
        int64_t ticks = what == GAMETIME ? level->game_time : level->server->day_clock.ticks;
        if (what == DAY)
            ticks /= DAY_TICKS;
        int64_t period = what == DAYTIME ? DAY_TICKS : INT32_MAX;
        return (sc_command_result){1, (int32_t)(ticks % period)};
    }
    int named = action == SET ? sc_take_keyword(call, "day noon night midnight") : -1;
    int32_t ticks = named >= 0 ? named_times[named] : read_duration(call, 0);
    if (!sc_may_change(call))
        return (sc_command_result){0};
    level->server->day_clock.ticks = ticks + (action == ADD ? level->server->day_clock.ticks : 0);
    if (action == SET)
        level->server->day_clock.partial_tick = 0;
    return (sc_command_result){1, (int32_t)(level->server->day_clock.ticks % DAY_TICKS)};
}

sc_command_result sc_weather_command(sc_command_call *call) {
    int kind = sc_read_keyword(call, "clear rain thunder");
    int32_t ticks = sc_at_end(call) ? -1 : read_duration(call, 1);
    if (sc_may_change(call))
        sc_set_weather(call->source.level, (sc_weather_kind)kind, ticks);
    return (sc_command_result){1, ticks};
}

sc_command_result sc_difficulty_command(sc_command_call *call) {
    if (sc_at_end(call))
        return (sc_command_result){1,
                                   sc_may_read(call) ? call->source.level->server->difficulty : 0};
    int difficulty = sc_read_keyword(call, "peaceful easy normal hard");
    if (sc_may_change(call))
        call->source.level->server->difficulty = difficulty;
    return (sc_command_result){1, 0};
}

sc_command_result sc_defaultgamemode_command(sc_command_call *call) {
    int mode = sc_read_keyword(call, "creative survival adventure spectator");
    if (sc_may_change(call))
        call->source.level->server->default_game_mode = (sc_game_mode)mode;
    return (sc_command_result){1, 0};
}
