// The random ticks of farming: crops, melon and pumpkin stems, other plants that ripen, and the
// moisture of farmland.
#include "sim/blocks/growth/growth.h"

enum {
    RIPE_STEM_AGE = 7,
    MAX_MOISTURE = 7,
    WATER_REACH = 4,
    TALL_PITCHER_AGE = 3,
    RIPE_PITCHER_AGE = 4
};

static bool has_same_at(sc_level *level, sc_pos pos, int32_t dx, int32_t dz, sc_state crop) {
    return sc_same_block(sc_get_block(level, (sc_pos){pos.x + dx, pos.y, pos.z + dz}), crop);
}

static float soil_bonus(sc_level *level, sc_state soil) {
    if (!sc_tagged(&level->view, SC_TAG_GROWS_CROPS, soil))
        return 0;
    return sc_state_get(soil, SC_PROPERTY_MOISTURE) > 0 ? 3 : 1;
}

// The game's growth speed. The farmland under the crop adds its bonus, and each of the eight blocks
// around that adds a quarter of its own. The speed is halved if the same crop grows diagonally next
// to it, or along both axes, which is why crops grow best in rows.
static float growth_speed(sc_level *level, sc_pos pos, sc_state crop) {
    float speed = 1;
    bool is_diagonal = false;
    for (int32_t dx = -1; dx <= 1; dx++) {
        for (int32_t dz = -1; dz <= 1; dz++) {
            float bonus =
                soil_bonus(level, sc_get_block(level, (sc_pos){pos.x + dx, pos.y - 1, pos.z + dz}));
            speed += dx || dz ? bonus / 4 : bonus;
            if (dx && dz && has_same_at(level, pos, dx, dz, crop))
                is_diagonal = true;
        }
    }
    bool is_crossed =
        (has_same_at(level, pos, -1, 0, crop) || has_same_at(level, pos, 1, 0, crop)) &&
        (has_same_at(level, pos, 0, -1, crop) || has_same_at(level, pos, 0, 1, crop));
    return is_diagonal || is_crossed ? speed / 2 : speed;
}

// Draws whether the crop grows on this random tick.
static bool rolls_growth(sc_level *level, sc_pos pos, sc_state crop) {
    return sc_one_in(level, (int32_t)(25 / growth_speed(level, pos, crop)) + 1);
}

static sc_state older(sc_state state) {
    return sc_state_with(state, SC_PROPERTY_AGE, sc_age_of(state) + 1);
}

bool sc_age_pitcher(sc_level *level, sc_pos pos, sc_state state) {
    bool is_tall = sc_age_of(state) + 1 >= TALL_PITCHER_AGE;
    if (sc_age_of(state) == RIPE_PITCHER_AGE ||
        sc_brightness_at(level, pos, 0) < SC_GROWING_LIGHT - 1 ||
        (is_tall && !sc_has_room_at(level, sc_above(pos)) &&
         !sc_same_block(sc_get_beside(level, pos, SC_UP), state)))
        return false;
    sc_set_block(level, pos, older(state), 0);
    if (is_tall)
        sc_set_block(level, sc_above(pos),
                     sc_state_with(older(state), SC_PROPERTY_HALF, SC_UPPER_HALF),
                     SC_UPDATE_NEIGHBOURS);
    return true;
}

void sc_grow_crop(sc_level *level, sc_pos pos, sc_state state) {
    if (sc_state_is(state, SC_BLOCK_PITCHER_CROP)) {
        if (rolls_growth(level, pos, state))
            sc_age_pitcher(level, pos, state);
        return;
    }
    // Torchflowers and beetroots have fewer ages, and skip a third of their random ticks.
    bool is_torchflower = sc_state_is(state, SC_BLOCK_TORCHFLOWER_CROP);
    if ((is_torchflower || sc_state_is(state, SC_BLOCK_BEETROOTS)) && sc_one_in(level, 3))
        return;
    if (sc_brightness_at(level, pos, 0) < SC_GROWING_LIGHT || !rolls_growth(level, pos, state))
        return;
    bool blooms = is_torchflower && sc_age_of(state) == 1;
    sc_set_block(level, pos, blooms ? sc_default_state(SC_BLOCK_TORCHFLOWER) : older(state), 0);
}

// A ripe stem tries one random side for its fruit, and then attaches to it.
void sc_grow_stem(sc_level *level, sc_pos pos, sc_state state) {
    if (sc_brightness_at(level, pos, 0) < SC_GROWING_LIGHT || !rolls_growth(level, pos, state))
        return;
    if (sc_age_of(state) < RIPE_STEM_AGE) {
        sc_set_block(level, pos, older(state), 0);
        return;
    }
    bool is_melon = sc_state_is(state, SC_BLOCK_MELON_STEM);
    sc_direction side = sc_horizontal(sc_random_below(&level->random, 4));
    sc_pos fruit = sc_step(pos, side);
    if (!sc_is_air_at(level, fruit) ||
        !sc_tagged(&level->view,
                   is_melon ? SC_TAG_SUPPORTS_MELON_STEM_FRUIT : SC_TAG_SUPPORTS_PUMPKIN_STEM_FRUIT,
                   sc_get_beside(level, fruit, SC_DOWN)))
        return;
    sc_set_block(level, fruit, sc_default_state(is_melon ? SC_BLOCK_MELON : SC_BLOCK_PUMPKIN),
                 SC_UPDATE_NEIGHBOURS);
    sc_set_block(level, pos,
                 sc_state_facing(sc_default_state(is_melon ? SC_BLOCK_ATTACHED_MELON_STEM
                                                           : SC_BLOCK_ATTACHED_PUMPKIN_STEM),
                                 side),
                 SC_UPDATE_NEIGHBOURS);
}

void sc_ripen(sc_level *level, sc_pos pos, sc_state state) {
    if (sc_one_in(level, sc_state_is(state, SC_BLOCK_NETHER_WART) ? 10 : 5) &&
        (!sc_state_is(state, SC_BLOCK_SWEET_BERRY_BUSH) ||
         sc_brightness_at(level, sc_above(pos), 0) >= SC_GROWING_LIGHT))
        sc_set_block(level, pos, older(state), 0);
}

static bool is_near_water(sc_level *level, sc_pos pos) {
    sc_block_box around = {{pos.x - WATER_REACH, pos.y, pos.z - WATER_REACH},
                           {pos.x + WATER_REACH, pos.y + 1, pos.z + WATER_REACH}};
    SC_EACH_POS (each, around) {
        if (sc_state_fluid[sc_get_block(level, each)].kind == SC_WATER)
            return true;
    }
    return false;
}

// Water nearby or rain makes farmland fully wet. Otherwise it dries by one, and dry farmland with
// nothing planted on it turns into dirt.
void sc_update_farmland_moisture(sc_level *level, sc_pos pos, sc_state state) {
    int moisture = is_near_water(level, pos) || sc_is_raining_at(level, sc_above(pos))
                       ? MAX_MOISTURE
                       : sc_state_get(state, SC_PROPERTY_MOISTURE) - 1;
    if (moisture >= 0)
        sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_MOISTURE, moisture), 0);
    else if (!sc_tagged(&level->view, SC_TAG_MAINTAINS_FARMLAND, sc_get_beside(level, pos, SC_UP)))
        sc_turn_to_dirt(level, pos);
}
