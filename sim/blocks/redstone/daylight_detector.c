// A daylight detector sets its power from the sky light once a second.
#include "sim/blocks/families.h"
#include "sim/level/sky.h"

enum { INTERVAL_TICKS = 20 };

// The power is the sky light times the cosine of the sun's angle. That angle is first moved a fifth
// of the way toward noon, so that there is a signal at dawn and at dusk.
static void update_power(sc_level *level, sc_pos pos, sc_state state) {
    int power = sc_light_at(level, SC_LIGHT_LAYER_SKY, pos) - sc_sky_darkening(level);
    if (sc_state_test(state, SC_PROPERTY_INVERTED)) {
        power = SC_FULL_POWER - power;
    } else if (power > 0) {
        float angle =
            sc_timeline_track_at(&level->days->sun_angle, level->server->day_clock.ticks, 0) *
            SC_RADIANS_PER_DEGREE;
        angle += ((angle < SC_PI_FLOAT ? 0 : 2 * SC_PI_FLOAT) - angle) * 0.2F;
        power = sc_floor((float)power * sc_cos(angle) + 0.5);
    }
    sc_set_block(level, pos,
                 sc_state_with(state, SC_PROPERTY_POWER, CLAMP(power, 0, SC_FULL_POWER)),
                 SC_UPDATE_NEIGHBOURS);
}

static void block_entity_tick(sc_level *level, sc_block_entity *entity) {
    if (level->game_time % INTERVAL_TICKS == 0 && level->view.dimension.has_sky_light)
        update_power(level, entity->pos, entity->state);
}

static bool use(sc_level *level, const sc_click *click, sc_state state) {
    if (!sc_may_build(click))
        return false;
    state = sc_state_toggle(state, SC_PROPERTY_INVERTED);
    sc_set_block(level, click->pos, state, 0);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, click->pos, click->player, state);
    update_power(level, click->pos, state);
    return true;
}

const sc_block_rules sc_daylight_detector_rules = {.use = use,
                                                   .block_entity_tick = block_entity_tick};
