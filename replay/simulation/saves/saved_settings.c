// What a file lacks stays as the server has it, which is the default unless simctl.json has it.
#include "replay/simulation/saves/saved_world.h"
#include "sim/data/identifier.h"
#include "sim/data/upgrades/game_rule_steps.h"
#include "sim/environment/weather.h"

#define OVERWORLD "minecraft:overworld"
#define PAPER_SETTINGS "paper:level_overrides"

// Each clock is moved in every tick.
enum { MAX_CLOCKS = 1024 };

// The game's limit on a clock's rate.
#define MAX_RATE 1000.0

static void set_integer(sc_world_data *data, sc_nbt *compound, const char *key, sc_nbt_type type,
                        int64_t value) {
    sc_nbt_set(compound, key, sc_nbt_new_integer(sc_world_data_arena(data), type, value));
}

static void set_float(sc_world_data *data, sc_nbt *compound, const char *key, float value) {
    sc_nbt_set(compound, key, sc_nbt_new_number(sc_world_data_arena(data), SC_NBT_FLOAT, value));
}

static void set_text(sc_world_data *data, sc_nbt *compound, const char *key, const char *text) {
    sc_nbt_set(compound, key, sc_nbt_new_text(sc_world_data_arena(data), text));
}

static sc_nbt *ensure_compound(sc_world_data *data, sc_nbt *parent, const char *key) {
    return sc_nbt_ensure(sc_world_data_arena(data), parent, key, SC_NBT_COMPOUND);
}

static const char *rule_key(sc_world_data *data, int rule) {
    return sc_nbt_new_id(sc_world_data_arena(data), sc_game_rules[rule].name)->text;
}

// The game takes the default in place of a value that is out of range.
static int32_t read_rule(sc_world_data *data, const sc_nbt *rules, int rule, int32_t absent) {
    int64_t value = sc_nbt_integer(rules, rule_key(data, rule),
                                   sc_nbt_integer(rules, sc_game_rules[rule].name, INT64_MIN));
    if (value == INT64_MIN)
        return absent;
    int32_t allowed = sc_clamp_game_rule((sc_game_rule)rule, value);
    bool is_valid = allowed == value || sc_game_rules[rule].is_boolean;
    return is_valid ? allowed : sc_game_rules[rule].default_value;
}

static void save_rules(const sc_server *server, sc_world_data *data, sc_nbt *rules) {
    for (int rule = 0; rule < SC_RULE_COUNT; rule++) {
        int32_t value = sc_clamp_game_rule((sc_game_rule)rule, server->game_rules[rule]);
        if (value != read_rule(data, rules, rule, sc_game_rules[rule].default_value))
            set_integer(data, rules, rule_key(data, rule),
                        sc_game_rules[rule].is_boolean ? SC_NBT_BYTE : SC_NBT_INT, value);
    }
}

static int64_t read_time(const sc_nbt *compound, const char *key, int64_t absent) {
    int64_t time = sc_nbt_integer(compound, key, absent);
    return CLAMP(time, -SC_MAX_TIME, SC_MAX_TIME);
}

static sc_world_clock read_clock(const sc_nbt *saved, const char *id) {
    double rate = sc_nbt_real(saved, "rate", 1), partial = sc_nbt_real(saved, "partial_tick", 0);
    return (sc_world_clock){
        id, read_time(saved, "total_ticks", 0), (float)(rate > 0 ? MIN(rate, MAX_RATE) : 1),
        (float)(partial > 0 ? MIN(partial, 1) : 0), sc_nbt_integer(saved, "paused", 0) != 0};
}

static void load_clocks(sc_server *server, const sc_nbt *clocks, sc_error *error) {
    if (clocks && clocks->count > MAX_CLOCKS) {
        sc_fail(error, "world_clocks.dat has more than the limit of %d clocks", MAX_CLOCKS);
        return;
    }
    SC_NBT_EACH (saved, clocks) {
        sc_world_clock *clock = sc_server_clock(server, saved->name);
        *clock = read_clock(saved, clock->id);
    }
}

// A new world lists every clock.
static void save_clock(const sc_world_clock *clock, sc_world_data *data, sc_nbt *clocks) {
    sc_world_clock before = read_clock(sc_nbt_child(clocks, clock->id), clock->id);
    if (before.ticks != clock->ticks || !sc_world_stored_level(data))
        set_integer(data, ensure_compound(data, clocks, clock->id), "total_ticks", SC_NBT_LONG,
                    clock->ticks);
    if (before.partial_tick != clock->partial_tick)
        set_float(data, ensure_compound(data, clocks, clock->id), "partial_tick",
                  clock->partial_tick);
}

static int32_t read_timer(const sc_nbt *weather, const char *key) {
    int64_t ticks = sc_nbt_integer(weather, key, 0);
    return (int32_t)CLAMP(ticks, INT32_MIN, INT32_MAX);
}

static sc_weather read_weather(const sc_nbt *saved) {
    return sc_weather_on_load(
        (sc_weather){.clear_ticks = read_timer(saved, "clear_weather_time"),
                     .rain_ticks = read_timer(saved, "rain_time"),
                     .thunder_ticks = read_timer(saved, "thunder_time"),
                     .is_raining = sc_nbt_integer(saved, "raining", 0) != 0,
                     .is_thundering = sc_nbt_integer(saved, "thundering", 0) != 0});
}

// The game needs all five fields.
static void save_weather(const sc_weather *now, sc_world_data *data, sc_nbt *saved) {
    sc_weather before = read_weather(saved);
    if (before.clear_ticks == now->clear_ticks && before.rain_ticks == now->rain_ticks &&
        before.thunder_ticks == now->thunder_ticks && before.is_raining == now->is_raining &&
        before.is_thundering == now->is_thundering)
        return;
    set_integer(data, saved, "clear_weather_time", SC_NBT_INT, now->clear_ticks);
    set_integer(data, saved, "rain_time", SC_NBT_INT, now->rain_ticks);
    set_integer(data, saved, "thunder_time", SC_NBT_INT, now->thunder_ticks);
    set_integer(data, saved, "raining", SC_NBT_BYTE, now->is_raining);
    set_integer(data, saved, "thundering", SC_NBT_BYTE, now->is_thundering);
}

// The settings that level.dat has. Paper has them again for each dimension, and goes by those.
typedef struct {
    int64_t game_time;
    int32_t difficulty;
    sc_game_mode game_mode;
    sc_pos spawn;
    const char *spawn_dimension;
    float yaw, pitch;
    bool awaits_spawn;
} level_settings;

// What a new server has, and so what a level.dat that lacks a setting reads as.
static const level_settings defaults = {
    .difficulty = SC_NORMAL_DIFFICULTY, .spawn.y = 64, .spawn_dimension = OVERWORLD};

// The game's number for each of sc_game_mode.
static const int32_t game_types[SC_GAME_MODES] = {1, 0, 2, 3};

static level_settings settings_of(const sc_server *server) {
    return (level_settings){server->levels.count ? server->levels.items[0]->game_time
                                                 : server->start_time,
                            server->difficulty,
                            server->default_game_mode,
                            server->spawn,
                            server->spawn_dimension,
                            server->spawn_yaw,
                            server->spawn_pitch,
                            server->awaits_spawn};
}

static float read_angle(const sc_nbt *spawn, const char *key) {
    double angle = sc_nbt_real(spawn, key, 0);
    return fabs(angle) <= 1e6 ? (float)angle : 0;
}

static void read_level(const sc_nbt *level, const char *time_key, const char *mode_key,
                       level_settings *settings) {
    int64_t time = read_time(level, time_key, settings->game_time);
    settings->game_time = MAX(time, 0);
    for (int mode = 0; mode < SC_GAME_MODES; mode++)
        if (sc_nbt_integer(level, mode_key, -1) == game_types[mode])
            settings->game_mode = (sc_game_mode)mode;
    int difficulty =
        sc_find_name(sc_nbt_text(sc_nbt_child(level, "difficulty_settings"), "difficulty", ""),
                     sc_difficulty_names, SC_DIFFICULTIES);
    settings->difficulty = difficulty >= 0 ? difficulty : settings->difficulty;
    const sc_nbt *spawn = sc_nbt_child(level, "spawn");
    if (!sc_read_saved_pos(sc_nbt_child(spawn, "pos"), &settings->spawn))
        return;
    // The game searches for the spawn of a world that it has not yet set up.
    settings->awaits_spawn = !sc_nbt_integer(level, "initialized", 1);
    settings->spawn_dimension = sc_nbt_text(spawn, "dimension", OVERWORLD);
    settings->yaw = read_angle(spawn, "yaw");
    settings->pitch = read_angle(spawn, "pitch");
}

static void read_both(sc_world_data *data, const sc_nbt *papers, level_settings *settings) {
    if (sc_world_stored_level(data))
        read_level(sc_world_level(data), "Time", "GameType", settings);
    read_level(papers, "game_time", "game_type", settings);
}

static void save_spawn(const level_settings *now, sc_world_data *data, sc_nbt *level) {
    sc_nbt *spawn = ensure_compound(data, level, "spawn");
    const int64_t pos[] = {now->spawn.x, now->spawn.y, now->spawn.z};
    sc_nbt_set(spawn, "pos", sc_nbt_new_array(sc_world_data_arena(data), SC_NBT_INT_ARRAY, pos, 3));
    set_text(data, spawn, "dimension", now->spawn_dimension);
    set_float(data, spawn, "yaw", now->yaw);
    set_float(data, spawn, "pitch", now->pitch);
    set_integer(data, level, "initialized", SC_NBT_BYTE, 1);
}

static void save_difficulty(int32_t difficulty, sc_world_data *data, sc_nbt *level) {
    static const char *const flags[] = {"hardcore", "locked"};
    sc_nbt *settings = ensure_compound(data, level, "difficulty_settings");
    set_text(data, settings, "difficulty", sc_difficulty_names[difficulty]);
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        set_integer(data, settings, flags[i], SC_NBT_BYTE, sc_nbt_integer(settings, flags[i], 0));
}

static void save_level(const level_settings *now, const level_settings *before, sc_world_data *data,
                       sc_nbt *level, const char *mode_key) {
    if (now->game_mode != before->game_mode)
        set_integer(data, level, mode_key, SC_NBT_INT, game_types[now->game_mode]);
    if (now->difficulty != before->difficulty)
        save_difficulty(now->difficulty, data, level);
    if (now->awaits_spawn)
        return;
    if (before->awaits_spawn || !sc_pos_equal(now->spawn, before->spawn) ||
        now->yaw != before->yaw || now->pitch != before->pitch ||
        strcmp(now->spawn_dimension, before->spawn_dimension) != 0 || !sc_world_stored_level(data))
        save_spawn(now, data, level);
}

// Each of Paper's dimensions has a game time of its own, and they all move on alike.
static void pass_time(sc_world_data *data, int64_t ticks, sc_error *error) {
    sc_nbt *level = sc_world_level(data);
    set_integer(data, level, "Time", SC_NBT_LONG, read_time(level, "Time", 0) + ticks);
    g_autoptr(GPtrArray) dimensions =
        sc_list_dimensions_with(sc_world_data_names(data), PAPER_SETTINGS);
    for (guint i = 0; i < dimensions->len; i++) {
        sc_nbt *papers = sc_world_saved_data(data, dimensions->pdata[i], PAPER_SETTINGS, error);
        if (sc_nbt_child(papers, "game_time"))
            set_integer(data, papers, "game_time", SC_NBT_LONG,
                        read_time(papers, "game_time", 0) + ticks);
    }
}

void sc_load_settings(sc_server *server, sc_world_data *data, sc_error *error) {
    const sc_nbt *rules = sc_world_saved_data(data, NULL, "minecraft:game_rules", error),
                 *weather = sc_world_saved_data(data, NULL, "minecraft:weather", error);
    for (int rule = 0; rule < SC_RULE_COUNT; rule++)
        server->game_rules[rule] = read_rule(data, rules, rule, server->game_rules[rule]);
    if (sc_nbt_children(weather))
        server->weather = read_weather(weather);
    load_clocks(server, sc_world_saved_data(data, NULL, "minecraft:world_clocks", error), error);
    level_settings settings = settings_of(server);
    read_both(data, sc_world_saved_data(data, OVERWORLD, PAPER_SETTINGS, error), &settings);
    server->start_time = settings.game_time;
    server->difficulty = settings.difficulty;
    server->default_game_mode = settings.game_mode;
    server->spawn = settings.spawn;
    server->awaits_spawn = settings.awaits_spawn;
    server->spawn_dimension = settings.spawn_dimension;
    server->spawn_yaw = settings.yaw;
    server->spawn_pitch = settings.pitch;
}

void sc_save_settings(const sc_server *server, sc_world_data *data, sc_error *error) {
    sc_nbt *rules = sc_world_saved_data(data, NULL, "minecraft:game_rules", error),
           *weather = sc_world_saved_data(data, NULL, "minecraft:weather", error),
           *clocks = sc_world_saved_data(data, NULL, "minecraft:world_clocks", error),
           *papers = sc_world_saved_data(data, OVERWORLD, PAPER_SETTINGS, error);
    if (sc_failed(error))
        return;
    save_rules(server, data, rules);
    save_weather(&server->weather, data, weather);
    save_clock(&server->day_clock, data, clocks);
    for (size_t i = 0; i < server->other_clocks.count; i++)
        save_clock(&server->other_clocks.items[i], data, clocks);
    level_settings now = settings_of(server), before = defaults;
    read_both(data, papers, &before);
    save_level(&now, &before, data, sc_world_level(data), "GameType");
    if (papers->count > 0)
        save_level(&now, &before, data, papers, "game_type");
    if (now.game_time != before.game_time)
        pass_time(data, now.game_time - before.game_time, error);
}
