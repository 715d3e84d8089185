// The weather cycle, and precipitation.
//
// Unverified: no capture of the game checks the weather, snowfall, freezing or the filling of
// cauldrons in a running level. They rest on this project's tests.
#pragma once

#include "sim/level/sky.h"

// What the command `weather` can set.
typedef enum { SC_CLEAR, SC_RAIN, SC_THUNDER } sc_weather_kind;

// Moves the server's weather on by a tick, with this level's generator (the game's
// advanceWeatherCycle).
void sc_advance_weather(sc_level *level);

// Sets the weather for a time. If `duration_ticks` is not positive, a duration is drawn as the game
// draws it.
void sc_set_weather(sc_level *level, sc_weather_kind kind, int32_t duration_ticks);

// Freezes water, lays snow and fills a cauldron at the top of one column (the game's
// tickPrecipitation). Water freezes in any weather.
void sc_precipitate(sc_level *level, sc_pos column);

// Returns saved weather as it is once loaded: rain and thunder are at full strength from the first
// tick, and do not fade in.
static inline sc_weather sc_weather_on_load(sc_weather saved) {
    saved.rain = saved.is_raining ? 1 : 0;
    saved.thunder = saved.is_raining && saved.is_thundering ? 1 : 0;
    return saved;
}
