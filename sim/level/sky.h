// The time of day, the weather and the climate, as the rules of blocks read them.
//
// Unverified: no capture of the game checks the weather or its effect on light. They rest on this
// project's tests.
#pragma once

#include "sim/level/lighting.h"

// Returns whether the dimension has weather at all.
static inline bool sc_can_have_weather(const sc_level *level) {
    sc_dimension_type type = level->view.dimension;
    return type.has_sky_light && !type.has_ceiling && !type.is_the_end;
}

// Returns whether rain has faded in far enough to count.
static inline bool sc_is_raining(const sc_level *level) {
    return sc_can_have_weather(level) && level->server->weather.rain > 0.2;
}

// Returns whether a thunderstorm has faded in far enough to count.
static inline bool sc_is_thundering(const sc_level *level) {
    return sc_can_have_weather(level) &&
           level->server->weather.thunder * level->server->weather.rain > 0.9;
}

// Returns the light of the open sky, from 0 to 15, as the night and the weather leave it.
float sc_sky_light_level(const sc_level *level);

// Returns how many levels the night and the weather take from sky light (the game's skyDarken).
int sc_sky_darkening(const sc_level *level);

// Returns the light at a block, with the sky darkened (the game's getMaxLocalRawBrightness).
static inline int sc_local_brightness(sc_level *level, sc_pos pos) {
    return sc_brightness_at(level, pos, sc_sky_darkening(level));
}

// Returns whether daylight burns the undead now. Packs that have a day and do not say when go by
// the light of the sky.
static inline bool sc_do_monsters_burn(const sc_level *level) {
    const sc_day_timelines *days = level->days;
    if (!days->monsters_burn.count)
        return days->sky_light.count && sc_sky_darkening(level) < 4;
    return sc_timeline_track_at(&days->monsters_burn, level->server->day_clock.ticks, 0) != 0;
}

// Returns whether creaking hearts are awake now, likewise.
static inline bool sc_are_creakings_active(const sc_level *level) {
    const sc_day_timelines *days = level->days;
    if (!days->creaking_active.count)
        return days->sky_light.count && sc_sky_darkening(level) >= 4;
    return sc_timeline_track_at(&days->creaking_active, level->server->day_clock.ticks, 0) != 0;
}

// Returns whether the night or any rain keeps bees in their hives now, likewise.
static inline bool sc_do_bees_stay_in(const sc_level *level) {
    const sc_day_timelines *days = level->days;
    if (sc_can_have_weather(level) && level->server->weather.rain > 0)
        return true;
    if (!days->bees_stay_in.count)
        return days->sky_light.count && sc_sky_darkening(level) >= 4;
    return sc_timeline_track_at(&days->bees_stay_in, level->server->day_clock.ticks, 0) != 0;
}

// Returns the y just above the top block of a column, by that heightmap. It may load the chunk.
int32_t sc_height_at(sc_level *level, sc_heightmap_kind kind, sc_pos pos);

// Returns the lowest y of a column that rain reaches.
static inline int32_t sc_rain_height(sc_level *level, sc_pos pos) {
    return sc_height_at(level, SC_MOTION_BLOCKING, pos);
}

// Returns whether rain, and not snow, is falling on that block.
bool sc_is_raining_at(sc_level *level, sc_pos pos);

// Asks the host what the biome says about a position.
sc_local_climate sc_climate_at(sc_level *level, sc_pos pos);
