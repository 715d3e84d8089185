#include "replay/simulation/level_settings.h"

#include "sim/data/identifier.h"

static const char *const difficulties[] = {"peaceful", "easy", "normal", "hard"};

void sc_write_level_settings(const sc_server *server, cJSON *provenance) {
    cJSON *rules = cJSON_AddObjectToObject(provenance, "game_rules"),
          *weather = cJSON_AddObjectToObject(provenance, "weather");
    for (int rule = 0; rule < SC_RULE_COUNT; rule++)
        if (server->game_rules[rule] != sc_game_rules[rule].default_value)
            cJSON_AddNumberToObject(rules, sc_game_rules[rule].name, server->game_rules[rule]);
    cJSON_AddStringToObject(provenance, "difficulty", difficulties[server->difficulty]);
    cJSON_AddItemToObject(
        provenance, "spawn",
        cJSON_CreateIntArray((int[]){server->spawn.x, server->spawn.y, server->spawn.z}, 3));
    cJSON_AddNumberToObject(provenance, "day_time", (double)server->day_time);
    cJSON_AddNumberToObject(weather, "clear_ticks", server->weather.clear_ticks);
    cJSON_AddNumberToObject(weather, "rain_ticks", server->weather.rain_ticks);
    cJSON_AddNumberToObject(weather, "thunder_ticks", server->weather.thunder_ticks);
    cJSON_AddBoolToObject(weather, "raining", server->weather.is_raining);
    cJSON_AddBoolToObject(weather, "thundering", server->weather.is_thundering);
}

static int32_t number_or(const cJSON *json, int32_t limit, int32_t absent) {
    return cJSON_IsNumber(json) ? CLAMP(json->valueint, -limit, limit) : absent;
}

// Rain and thunder that were saved are at full strength from the first tick, and do not fade in.
//
// Unverified: no capture of the real game checks weather. The evidence is simctl's own tests.
static sc_weather read_weather(const cJSON *json) {
    bool is_raining = cJSON_IsTrue(sc_json_get(json, "raining")),
         is_thundering = cJSON_IsTrue(sc_json_get(json, "thundering"));
    return (sc_weather){.clear_ticks = number_or(sc_json_get(json, "clear_ticks"), INT32_MAX, 0),
                        .rain_ticks = number_or(sc_json_get(json, "rain_ticks"), INT32_MAX, 0),
                        .thunder_ticks =
                            number_or(sc_json_get(json, "thunder_ticks"), INT32_MAX, 0),
                        .is_raining = is_raining,
                        .is_thundering = is_thundering,
                        .rain = is_raining ? 1 : 0,
                        .thunder = is_raining && is_thundering ? 1 : 0};
}

void sc_read_level_settings(sc_server *server, const cJSON *provenance) {
    const cJSON *rules = sc_json_get(provenance, "game_rules"),
                *spawn = sc_json_get(provenance, "spawn");
    for (int rule = 0; rule < SC_RULE_COUNT; rule++)
        server->game_rules[rule] = number_or(sc_json_get(rules, sc_game_rules[rule].name),
                                             INT32_MAX, server->game_rules[rule]);
    const char *name = cJSON_GetStringValue(sc_json_get(provenance, "difficulty"));
    int difficulty = name ? sc_find_name(name, difficulties, G_N_ELEMENTS(difficulties)) : -1;
    if (difficulty >= 0)
        server->difficulty = difficulty;
    int32_t *const parts[] = {&server->spawn.x, &server->spawn.y, &server->spawn.z};
    for (int axis = 0; axis < 3; axis++)
        *parts[axis] =
            number_or(cJSON_GetArrayItem(spawn, axis), SC_MAX_BLOCK_COORDINATE, *parts[axis]);
    server->day_time = number_or(sc_json_get(provenance, "day_time"), INT32_MAX, 0);
    server->weather = read_weather(sc_json_get(provenance, "weather"));
}
