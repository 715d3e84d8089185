// What wears away: ice and snow in the light, and copper in the air.
#include "sim/blocks/containers/containers.h"
#include "sim/blocks/growth/growth.h"
#include "sim/data/light_traits.h"

enum { MELTING_LIGHT = 11, COPPER_REACH = 4 };

void sc_melt(sc_level *level, sc_pos pos, sc_state state) {
    bool is_ice = sc_state_is(state, SC_BLOCK_ICE);
    if (sc_light_at(level, SC_LIGHT_OF_BLOCKS, pos) <=
        MELTING_LIGHT - (is_ice ? sc_state_light[state].dampening : 0))
        return;
    if (!is_ice || level->view.dimension.water_evaporates) {
        sc_pop_off(level, pos, state);
        return;
    }
    sc_set_block(level, pos, sc_default_state(SC_BLOCK_WATER), SC_TELL_NEIGHBOURS);
    sc_update_block(level, pos, SC_BLOCK_WATER);
}

// Younger copper nearby stops it, copper of its own age slows it, and older copper offsets that.
void sc_weather_copper(sc_level *level, sc_pos pos, sc_state state) {
    const sc_block_info *own = sc_state_info(state);
    bool follows_its_half = (sc_family_of(state) == SC_FAMILY_DOOR &&
                             sc_state_get(state, SC_PROPERTY_HALF) == SC_UPPER_HALF) ||
                            (sc_family_of(state) == SC_FAMILY_CHEST &&
                             sc_state_get(state, SC_PROPERTY_TYPE) == SC_RIGHT_CHEST);
    if (follows_its_half || sc_random_float(&level->random) >= 0.05688889F)
        return;
    int older = 0, all = -1;
    sc_block_box around = sc_block_box_grow((sc_block_box){pos, pos}, COPPER_REACH);
    SC_EACH_POS (each, around) {
        int age = ABS(each.x - pos.x) + ABS(each.y - pos.y) + ABS(each.z - pos.z) <= COPPER_REACH
                      ? sc_state_info(sc_get_block(level, each))->copper_age
                      : 0;
        if (age && age < own->copper_age)
            return;
        older += age > own->copper_age;
        all += age > 0;
    }
    float share = (float)(older + 1) / (float)(all + 1);
    if (sc_random_float(&level->random) < share * share * (own->copper_age == 1 ? 0.75F : 1))
        sc_set_block(level, pos, sc_state_as(state, own->weathered), SC_TELL_NEIGHBOURS);
}
