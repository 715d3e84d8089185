// time, weather and difficulty.
#include "sim/command/call.h"
#include "sim/environment/weather.h"

enum { DAY_TICKS = 24000, LONGEST_TICKS = 1 << 30 };

// Ticks, or seconds with s, or days with d.
static int32_t read_duration(sc_call *call, int32_t least) {
    g_autofree char *word = g_ascii_strdown(sc_read_word(call, "a time"), -1);
    char *unit = word + strcspn(word, "tsd");
    double scale = *unit == 'd' ? DAY_TICKS : *unit == 's' ? 20 : 1;
    sc_call number = *call;
    number.rest = word;
    if (*unit && !unit[1])
        *unit = '\0';
    double ticks = floor(sc_read_number(&number, "a time") * scale + 0.5);
    if (ticks < least || ticks > LONGEST_TICKS)
        sc_fail(call->error, "expected a time from %d to %d ticks", least, LONGEST_TICKS);
    return sc_failed(call->error) ? least : (int32_t)ticks;
}

sc_result sc_time_command(sc_call *call) {
    enum { QUERY, SET, ADD };
    static const int32_t marks[] = {1000, 6000, 13000, 18000};
    sc_level *level = call->source.level;
    int action = sc_read_keyword(call, "query set add");
    if (action == QUERY) {
        int what = sc_read_keyword(call, "gametime time daytime");
        if (!sc_may_read(call))
            return (sc_result){0};
        return (sc_result){1, (int32_t)((what ? level->server->day_time : level->game_time) %
                                        (what == 2 ? DAY_TICKS : INT32_MAX))};
    }
    int mark = action == SET ? sc_take_keyword(call, "day noon night midnight") : -1;
    int32_t ticks = mark >= 0 ? marks[mark] : read_duration(call, 0);
    if (!sc_may_change(call))
        return (sc_result){0};
    level->server->day_time = ticks + (action == ADD ? level->server->day_time : 0);
    return (sc_result){1, (int32_t)(level->server->day_time % DAY_TICKS)};
}

sc_result sc_weather_command(sc_call *call) {
    int kind = sc_read_keyword(call, "clear rain thunder");
    int32_t ticks = sc_at_end(call) ? -1 : read_duration(call, 1);
    if (sc_may_change(call))
        sc_set_weather(call->source.level, (sc_weather_kind)kind, ticks);
    return (sc_result){1, ticks};
}

sc_result sc_difficulty_command(sc_call *call) {
    if (sc_at_end(call))
        return (sc_result){1, sc_may_read(call) ? call->source.level->server->difficulty : 0};
    int difficulty = sc_read_keyword(call, "peaceful easy normal hard");
    if (sc_may_change(call))
        call->source.level->server->difficulty = difficulty;
    return (sc_result){1, 0};
}
