#include "sim/level/sky.h"

#include "sim/level/chunks.h"

// Rain and thunder each pull the sky's light part of the way to that of the night.
#define NIGHT_LIGHT 4.0F
#define RAIN_PULL 0.3125F
#define THUNDER_PULL 0.52734375F

// At full strength, weather takes the light the fraction `pull` of the way to NIGHT_LIGHT.
static float dimmed(float light, float pull, float strength) {
    float full = light + pull * (NIGHT_LIGHT - light);
    return light + strength * (full - light);
}

float sc_sky_light_level(const sc_level *level) {
    const sc_weather *weather = &level->server->weather;
    float light = level->view.dimension.sky_light_level *
                  sc_timeline_track_at(&level->days->sky_light, level->server->day_clock.ticks, 1);
    if (sc_can_have_weather(level)) {
        float thunder = weather->thunder * weather->rain;
        light = dimmed(light, RAIN_PULL, weather->rain - thunder);
        light = dimmed(light, THUNDER_PULL, thunder);
    }
    return CLAMP(light, 0, SC_FULL_LIGHT);
}

int sc_sky_darkening(const sc_level *level) {
    return (int)(SC_FULL_LIGHT - sc_sky_light_level(level));
}

int32_t sc_height_at(sc_level *level, sc_heightmap_kind kind, sc_pos pos) {
    const sc_live_chunk *live = sc_level_chunk(level, sc_chunk_of(pos));
    return live ? live->chunk->heightmaps[kind][sc_column_index(pos.x, pos.z)]
                : level->view.dimension.min_y;
}

sc_local_climate sc_climate_at(sc_level *level, sc_pos pos) {
    return level->host.climate(level->host.context, level, pos);
}

bool sc_is_raining_at(sc_level *level, sc_pos pos) {
    if (!sc_is_raining(level) || sc_rain_height(level, pos) > pos.y ||
        sc_light_at(level, SC_LIGHT_LAYER_SKY, pos) < SC_FULL_LIGHT)
        return false;
    sc_local_climate climate = sc_climate_at(level, pos);
    return climate.has_precipitation && !climate.is_freezing;
}
