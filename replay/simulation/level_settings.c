#include "replay/simulation/level_settings.h"

#include "sim/data/identifier.h"
#include "sim/environment/weather.h"

void sc_write_level_settings(const sc_server *server, cJSON *provenance) {
    cJSON *rules = cJSON_AddObjectToObject(provenance, "game_rules"),
          *weather = cJSON_AddObjectToObject(provenance, "weather");
    for (int rule = 0; rule < SC_RULE_COUNT; rule++)
        if (server->game_rules[rule] != sc_game_rules[rule].default_value)
            cJSON_AddNumberToObject(rules, sc_game_rules[rule].name, server->game_rules[rule]);
    cJSON_AddStringToObject(provenance, "difficulty", sc_difficulty_names[server->difficulty]);
    if (!server->awaits_spawn)
        cJSON_AddItemToObject(
            provenance, "spawn",
            cJSON_CreateIntArray((int[]){server->spawn.x, server->spawn.y, server->spawn.z}, 3));
    cJSON_AddNumberToObject(provenance, "day_time", (double)server->day_clock.ticks);
    cJSON_AddNumberToObject(weather, "clear_ticks", server->weather.clear_ticks);
    cJSON_AddNumberToObject(weather, "rain_ticks", server->weather.rain_ticks);
    cJSON_AddNumberToObject(weather, "thunder_ticks", server->weather.thunder_ticks);
    cJSON_AddBoolToObject(weather, "raining", server->weather.is_raining);
    cJSON_AddBoolToObject(weather, "thundering", server->weather.is_thundering);
}

static int32_t number_or(const cJSON *json, int32_t limit, int32_t absent) {
    return cJSON_IsNumber(json) ? CLAMP(json->valueint, -limit, limit) : absent;
}

static sc_weather read_weather(const cJSON *json) {
    return sc_weather_on_load(
        (sc_weather){.clear_ticks = number_or(sc_json_get(json, "clear_ticks"), INT32_MAX, 0),
                     .rain_ticks = number_or(sc_json_get(json, "rain_ticks"), INT32_MAX, 0),
                     .thunder_ticks = number_or(sc_json_get(json, "thunder_ticks"), INT32_MAX, 0),
                     .is_raining = cJSON_IsTrue(sc_json_get(json, "raining")),
                     .is_thundering = cJSON_IsTrue(sc_json_get(json, "thundering"))});
}

int64_t sc_time_in_provenance(const cJSON *provenance, const char *key) {
    const cJSON *time = sc_json_get(provenance, key);
    return cJSON_IsNumber(time) ? CLAMP(sc_to_long(time->valuedouble), -SC_MAX_TIME, SC_MAX_TIME)
                                : 0;
}

void sc_read_level_settings(sc_server *server, const cJSON *provenance) {
    const cJSON *rules = sc_json_get(provenance, "game_rules"),
                *spawn = sc_json_get(provenance, "spawn");
    for (int rule = 0; rule < SC_RULE_COUNT; rule++)
        server->game_rules[rule] = number_or(sc_json_get(rules, sc_game_rules[rule].name),
                                             INT32_MAX, server->game_rules[rule]);
    const char *name = cJSON_GetStringValue(sc_json_get(provenance, "difficulty"));
    int difficulty = name ? sc_find_name(name, sc_difficulty_names, SC_DIFFICULTIES) : -1;
    if (difficulty >= 0)
        server->difficulty = difficulty;
    server->awaits_spawn &= !spawn;
    int32_t *const parts[] = {&server->spawn.x, &server->spawn.y, &server->spawn.z};
    for (int axis = 0; axis < 3; axis++)
        *parts[axis] =
            number_or(cJSON_GetArrayItem(spawn, axis), SC_MAX_BLOCK_COORDINATE, *parts[axis]);
    server->day_clock.ticks = sc_time_in_provenance(provenance, "day_time");
    server->weather = read_weather(sc_json_get(provenance, "weather"));
}
