// Plants that get longer: cactus, cane, bamboo, kelp, the Nether's and the caves' vines, and vines.
#include "sim/blocks/growth/growth.h"

enum { OLDEST = 15, TALLEST_STALK = 3, FLOWERING_AGE = 8, TALLEST_BAMBOO = 16 };
enum { NO_LEAVES, SMALL_LEAVES, LARGE_LEAVES };

static int height_of(sc_level *level, sc_pos top, sc_state state, int most) {
    int height = 1;
    while (height < most &&
           sc_same_block(sc_get_block(level, sc_step_by(top, SC_DOWN, height)), state))
        height++;
    return height;
}

static void set_age(sc_level *level, sc_pos pos, sc_state state, int age) {
    sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_AGE, age), 0);
}

void sc_grow_cane(sc_level *level, sc_pos pos, sc_state state) {
    if (!sc_is_air_at(level, sc_above(pos)) ||
        height_of(level, pos, state, TALLEST_STALK) == TALLEST_STALK)
        return;
    if (sc_age_of(state) == OLDEST)
        sc_set_block(level, sc_above(pos), sc_default_state(SC_BLOCK_SUGAR_CANE),
                     SC_TELL_NEIGHBOURS);
    set_age(level, pos, state, (sc_age_of(state) + 1) % (OLDEST + 1));
}

void sc_grow_cactus(sc_level *level, sc_pos pos, sc_state state) {
    sc_state young = sc_default_state(SC_BLOCK_CACTUS);
    bool is_tall = height_of(level, pos, state, TALLEST_STALK) == TALLEST_STALK;
    int age = sc_age_of(state);
    if (!sc_is_air_at(level, sc_above(pos)) || (is_tall && age == OLDEST))
        return;
    if (age == FLOWERING_AGE && sc_can_survive(level, sc_above(pos), young) &&
        sc_random_double(&level->random) <= (is_tall ? 0.25 : 0.1))
        sc_set_block(level, sc_above(pos), sc_default_state(SC_BLOCK_CACTUS_FLOWER),
                     SC_TELL_NEIGHBOURS);
    if (age == OLDEST)
        sc_set_block(level, sc_above(pos), young, SC_TELL_NEIGHBOURS);
    set_age(level, pos, state, (age + 1) % (OLDEST + 1));
    if (age == OLDEST)
        sc_update_block_as(level, sc_above(pos), young, SC_BLOCK_CACTUS);
}

// The top three blocks of a stalk carry its leaves.
void sc_grow_bamboo(sc_level *level, sc_pos pos, sc_state state) {
    sc_state shoot =
        sc_state_with(sc_default_state(SC_BLOCK_BAMBOO), SC_PROPERTY_LEAVES, SMALL_LEAVES);
    int height = height_of(level, pos, state, TALLEST_BAMBOO);
    if (!sc_one_in(level, 3) || !sc_is_air_at(level, sc_above(pos)) ||
        sc_brightness_at(level, sc_above(pos), 0) < SC_GROWING_LIGHT || height == TALLEST_BAMBOO)
        return;
    sc_state below = sc_get_beside(level, pos, SC_DOWN),
             lower = sc_get_block(level, sc_step_by(pos, SC_DOWN, 2));
    if (sc_same_block(below, shoot) && sc_state_get(below, SC_PROPERTY_LEAVES) != NO_LEAVES) {
        shoot = sc_state_with(shoot, SC_PROPERTY_LEAVES, LARGE_LEAVES);
        if (sc_same_block(lower, shoot)) {
            sc_set_block(level, sc_below(pos),
                         sc_state_with(below, SC_PROPERTY_LEAVES, SMALL_LEAVES),
                         SC_TELL_NEIGHBOURS);
            sc_set_block(level, sc_step_by(pos, SC_DOWN, 2),
                         sc_state_with(lower, SC_PROPERTY_LEAVES, NO_LEAVES), SC_TELL_NEIGHBOURS);
        }
    }
    bool is_done =
        (height >= 11 && sc_random_float(&level->random) < 0.25F) || height == TALLEST_BAMBOO - 1;
    shoot =
        sc_state_with(shoot, SC_PROPERTY_AGE, sc_age_of(state) == 1 || sc_same_block(lower, shoot));
    sc_set_block(level, sc_above(pos), sc_state_with(shoot, SC_PROPERTY_STAGE, is_done),
                 SC_TELL_NEIGHBOURS);
}

void sc_grow_strand(sc_level *level, sc_pos pos, sc_state state) {
    bool is_kelp = sc_state_is(state, SC_BLOCK_KELP);
    sc_pos next =
        sc_step(pos, is_kelp || sc_state_is(state, SC_BLOCK_TWISTING_VINES) ? SC_UP : SC_DOWN);
    if (sc_random_double(&level->random) >= (is_kelp ? 0.14 : 0.1) ||
        !(is_kelp ? sc_state_is(sc_get_block(level, next), SC_BLOCK_WATER)
                  : sc_is_air_at(level, next)))
        return;
    sc_state tip = sc_state_with(state, SC_PROPERTY_AGE, sc_age_of(state) + 1);
    if (sc_has_property(tip, SC_PROPERTY_BERRIES))
        tip = sc_state_with_flag(tip, SC_PROPERTY_BERRIES, sc_random_float(&level->random) < 0.11F);
    sc_set_block(level, next, tip, SC_TELL_NEIGHBOURS);
}

static bool has_face(sc_state vine, sc_direction side) {
    return sc_state_test(vine, sc_side_property(side));
}

static bool can_cling(sc_level *level, sc_pos pos, sc_direction side) {
    return sc_bears_growth(sc_get_beside(level, pos, side), side);
}

static bool add_face(sc_level *level, sc_pos pos, sc_state vine, sc_direction side) {
    sc_set_block(level, pos, sc_state_with_flag(vine, sc_side_property(side), true), 0);
    return true;
}

// Five in the blocks around are too many.
static bool is_crowded(sc_level *level, sc_pos pos) {
    sc_block_box around = {{pos.x - 4, pos.y - 1, pos.z - 4}, {pos.x + 4, pos.y + 1, pos.z + 4}};
    int count = 0;
    SC_EACH_POS (each, around) {
        count += sc_state_is(sc_get_block(level, each), SC_BLOCK_VINE);
    }
    return count >= 5;
}

// Along the wall that it is on, or else round its corner, or else under a ceiling.
static bool creep(sc_level *level, sc_pos pos, sc_state state, sc_direction way) {
    sc_pos next = sc_step(pos, way);
    sc_state bare = sc_default_state(SC_BLOCK_VINE);
    const sc_direction sides[] = {sc_clockwise(way), sc_anticlockwise(way)};
    if (!sc_is_air_at(level, next))
        return can_cling(level, pos, way) && add_face(level, pos, state, way);
    for (int i = 0; i < 2; i++)
        if (has_face(state, sides[i]) && can_cling(level, next, sides[i]))
            return add_face(level, next, bare, sides[i]);
    for (int i = 0; i < 2; i++)
        if (has_face(state, sides[i]) && sc_is_air_at(level, sc_step(next, sides[i])) &&
            can_cling(level, sc_step(next, sides[i]), sc_opposite(way)))
            return add_face(level, sc_step(next, sides[i]), bare, sc_opposite(way));
    return sc_random_float(&level->random) < 0.05 && can_cling(level, next, SC_UP) &&
           add_face(level, next, bare, SC_UP);
}

// Each of its sides goes on, or not, by the toss of a coin.
static void extend(sc_level *level, sc_pos pos, sc_state state, sc_direction way) {
    sc_pos next = sc_step(pos, way);
    sc_state old = sc_get_block(level, next), grown = way == SC_UP ? state
                                                      : sc_same_block(old, state)
                                                          ? old
                                                          : sc_default_state(SC_BLOCK_VINE);
    bool has_a_side = false;
    SC_EACH_HORIZONTAL (side) {
        bool is_heads = sc_random_bool(&level->random);
        if (way == SC_UP ? is_heads || !can_cling(level, next, side)
                         : is_heads && has_face(state, side))
            grown = sc_state_with_flag(grown, sc_side_property(side), way == SC_DOWN);
        has_a_side |= has_face(grown, side);
    }
    if (has_a_side)
        sc_set_block(level, next, grown, 0);
}

void sc_grow_vine(sc_level *level, sc_pos pos, sc_state state) {
    if (!level->server->game_rules[SC_RULE_SPREAD_VINES] || !sc_one_in(level, 4))
        return;
    sc_direction way = (sc_direction)sc_random_below(&level->random, SC_DIRECTIONS);
    if (sc_is_horizontal(way) && !has_face(state, way)) {
        if (!is_crowded(level, pos))
            creep(level, pos, state, way);
    } else if (way == SC_UP && can_cling(level, pos, SC_UP)) {
        add_face(level, pos, state, SC_UP);
    } else if (way == SC_UP && sc_is_air_at(level, sc_above(pos))) {
        if (!is_crowded(level, pos))
            extend(level, pos, state, SC_UP);
    } else if (sc_is_air_at(level, sc_below(pos)) ||
               sc_same_block(sc_get_beside(level, pos, SC_DOWN), state)) {
        extend(level, pos, state, SC_DOWN);
    }
}
