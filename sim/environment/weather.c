// Rain and thunder each have a timer of their own, and flip when it runs out. There is a
// thunderstorm only while both are on.
#include "sim/environment/weather.h"

#include "sim/blocks/families.h"
#include "sim/level/lighting.h"
#include "sim/level/reads.h"
#include "sim/level/writes.h"

enum {
    MELTING_LIGHT = 10, // no ice or snow forms in this much block light
    DEEPEST_SNOW = 8,   // in layers
};

// Draws how many ticks that weather lasts.
static int32_t draw_duration(sc_level *level, sc_weather_kind kind) {
    static const int32_t ticks[][2] = {
        [SC_CLEAR] = {12000, 180000}, [SC_RAIN] = {12000, 24000}, [SC_THUNDER] = {3600, 15600}};
    return sc_random_inclusive(&level->random, ticks[kind][0], ticks[kind][1]);
}

// Runs one timer. In the tick after it has flipped, it is drawn again.
static void count_down(sc_level *level, int32_t *ticks, bool *is_on, sc_weather_kind kind) {
    if (*ticks <= 0)
        *ticks = draw_duration(level, *is_on ? kind : SC_CLEAR);
    else if (--*ticks == 0)
        *is_on = !*is_on;
}

// Rain and thunder take 100 ticks to fade in or out.
static float faded(float strength, bool is_on) {
    strength += is_on ? 0.01F : -0.01F;
    return CLAMP(strength, 0, 1);
}

void sc_advance_weather(sc_level *level) {
    sc_weather *weather = &level->server->weather;
    if (!sc_can_have_weather(level))
        return;
    if (level->server->game_rules[SC_RULE_ADVANCE_WEATHER] && weather->clear_ticks > 0) {
        weather->clear_ticks--;
        // A timer left at 1 runs out as soon as the clear weather ends, and so turns its weather
        // on.
        weather->thunder_ticks = weather->is_thundering ? 0 : 1;
        weather->rain_ticks = weather->is_raining ? 0 : 1;
        weather->is_thundering = weather->is_raining = false;
    } else if (level->server->game_rules[SC_RULE_ADVANCE_WEATHER]) {
        count_down(level, &weather->thunder_ticks, &weather->is_thundering, SC_THUNDER);
        count_down(level, &weather->rain_ticks, &weather->is_raining, SC_RAIN);
    }
    weather->thunder = faded(weather->thunder, weather->is_thundering);
    weather->rain = faded(weather->rain, weather->is_raining);
}

void sc_set_weather(sc_level *level, sc_weather_kind kind, int32_t duration_ticks) {
    sc_weather *weather = &level->server->weather;
    int32_t ticks = duration_ticks > 0 ? duration_ticks : draw_duration(level, kind);
    weather->clear_ticks = kind == SC_CLEAR ? ticks : 0;
    weather->rain_ticks = weather->thunder_ticks = kind == SC_CLEAR ? 0 : ticks;
    weather->is_raining = kind != SC_CLEAR;
    weather->is_thundering = kind == SC_THUNDER;
}

// Returns whether a water source freezes. Ice grows in from the shore, so it must have a side with
// no water.
static bool freezes(sc_level *level, sc_pos pos) {
    bool is_at_an_edge = false;
    if (sc_get_block(level, pos) != sc_default_state(SC_BLOCK_WATER))
        return false;
    SC_EACH_HORIZONTAL (side) {
        is_at_an_edge |= sc_state_fluid[sc_get_beside(level, pos, side)].kind != SC_WATER;
    }
    return is_at_an_edge && sc_climate_at(level, pos).is_freezing &&
           sc_light_at(level, SC_LIGHT_LAYER_BLOCK, pos) < MELTING_LIGHT;
}

// `layers` counts those that are there. A property's values are indexed from 0, so it is also the
// value for one layer more.
static void lay_snow(sc_level *level, sc_pos pos) {
    sc_state state = sc_get_block(level, pos), snow = sc_default_state(SC_BLOCK_SNOW);
    int layers =
        sc_state_is(state, SC_BLOCK_SNOW) ? sc_state_get(state, SC_PROPERTY_LAYERS) + 1 : 0;
    int most = MIN(level->server->game_rules[SC_RULE_MAX_SNOW_ACCUMULATION_HEIGHT], DEEPEST_SNOW);
    if ((layers || sc_state_has(state, SC_IS_AIR)) && layers < most &&
        sc_can_survive(level, pos, snow) &&
        sc_light_at(level, SC_LIGHT_LAYER_BLOCK, pos) < MELTING_LIGHT) {
        snow = sc_state_with(snow, SC_PROPERTY_LAYERS, layers);
        sc_push_entities_up(level, pos, state, snow);
        sc_set_block(level, pos, snow, SC_UPDATE_NEIGHBOURS);
    }
}

void sc_precipitate(sc_level *level, sc_pos column) {
    sc_pos top = {column.x, sc_rain_height(level, column), column.z}, ground = sc_below(top);
    sc_emit_trace_event(level, SC_DID_PRECIPITATION, top, 0, 0);
    if (freezes(level, ground))
        sc_set_block(level, ground, sc_default_state(SC_BLOCK_ICE), SC_UPDATE_NEIGHBOURS);
    if (!sc_is_raining(level))
        return;
    sc_local_climate above = sc_climate_at(level, top), below = sc_climate_at(level, ground);
    if (above.has_precipitation && above.is_freezing)
        lay_snow(level, top);
    sc_state state = sc_get_block(level, ground);
    if (below.has_precipitation && sc_rules_of(level, state)->handle_precipitation)
        sc_rules_of(level, state)->handle_precipitation(level, ground, state, below.is_freezing);
}
