// How sugar cane, cactus and bamboo grow. Only the top block acts. Sugar cane and cactus count
// random ticks in their `age`, and grow a block on the sixteenth, up to a height of three.
#include "sim/blocks/growth/growth.h"

enum { MAX_AGE = 15, MAX_HEIGHT = 3, FLOWERING_AGE = 8, MAX_BAMBOO_HEIGHT = 16 };

// The values of bamboo's `leaves`.
enum { NO_LEAVES, SMALL_LEAVES, LARGE_LEAVES };

static int height_of(sc_level *level, sc_pos top, sc_state state, int limit) {
    int height = 1;
    while (height < limit &&
           sc_same_block(sc_get_block(level, sc_step_by(top, SC_DOWN, height)), state))
        height++;
    return height;
}

static void set_age(sc_level *level, sc_pos pos, sc_state state, int age) {
    sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_AGE, age), 0);
}

void sc_grow_sugar_cane(sc_level *level, sc_pos pos, sc_state state) {
    if (!sc_is_air_at(level, sc_above(pos)) ||
        height_of(level, pos, state, MAX_HEIGHT) == MAX_HEIGHT)
        return;
    if (sc_age_of(state) == MAX_AGE)
        sc_set_block(level, sc_above(pos), sc_default_state(SC_BLOCK_SUGAR_CANE),
                     SC_UPDATE_NEIGHBOURS);
    set_age(level, pos, state, (sc_age_of(state) + 1) % (MAX_AGE + 1));
}

// Halfway through its count a cactus may grow a flower, which ends its growth.
void sc_grow_cactus(sc_level *level, sc_pos pos, sc_state state) {
    sc_state young = sc_default_state(SC_BLOCK_CACTUS);
    bool is_tall = height_of(level, pos, state, MAX_HEIGHT) == MAX_HEIGHT;
    int age = sc_age_of(state);
    if (!sc_is_air_at(level, sc_above(pos)) || (is_tall && age == MAX_AGE))
        return;
    if (age == FLOWERING_AGE && sc_can_survive(level, sc_above(pos), young) &&
        sc_random_double(&level->random) <= (is_tall ? 0.25 : 0.1))
        sc_set_block(level, sc_above(pos), sc_default_state(SC_BLOCK_CACTUS_FLOWER),
                     SC_UPDATE_NEIGHBOURS);
    if (age == MAX_AGE)
        sc_set_block(level, sc_above(pos), young, SC_UPDATE_NEIGHBOURS);
    set_age(level, pos, state, (age + 1) % (MAX_AGE + 1));
    if (age == MAX_AGE)
        sc_update_block_as(level, sc_above(pos), young, SC_BLOCK_CACTUS);
}

bool sc_can_lengthen_bamboo(sc_level *level, sc_pos top) {
    sc_state state = sc_get_block(level, top);
    return sc_state_get(state, SC_PROPERTY_STAGE) == 0 && sc_has_room_at(level, sc_above(top)) &&
           height_of(level, top, state, MAX_BAMBOO_HEIGHT) < MAX_BAMBOO_HEIGHT;
}

// Bamboo's top three blocks carry the leaves. Its `age` is its thickness, and a `stage` of 1 ends
// its growth: by chance once it is 12 blocks tall, and always at 16.
bool sc_lengthen_bamboo(sc_level *level, sc_pos pos) {
    if (!sc_can_lengthen_bamboo(level, pos))
        return false;
    sc_state state = sc_get_block(level, pos),
             shoot =
                 sc_state_with(sc_default_state(SC_BLOCK_BAMBOO), SC_PROPERTY_LEAVES, SMALL_LEAVES);
    int height = height_of(level, pos, state, MAX_BAMBOO_HEIGHT);
    sc_state below = sc_get_beside(level, pos, SC_DOWN),
             lower = sc_get_block(level, sc_step_by(pos, SC_DOWN, 2));
    if (sc_same_block(below, shoot) && sc_state_get(below, SC_PROPERTY_LEAVES) != NO_LEAVES) {
        shoot = sc_state_with(shoot, SC_PROPERTY_LEAVES, LARGE_LEAVES);
        if (sc_same_block(lower, shoot)) {
            sc_set_block(level, sc_below(pos),
                         sc_state_with(below, SC_PROPERTY_LEAVES, SMALL_LEAVES),
                         SC_UPDATE_NEIGHBOURS);
            sc_set_block(level, sc_step_by(pos, SC_DOWN, 2),
                         sc_state_with(lower, SC_PROPERTY_LEAVES, NO_LEAVES), SC_UPDATE_NEIGHBOURS);
        }
    }
    bool is_done = (height >= 11 && sc_random_float(&level->random) < 0.25F) ||
                   height == MAX_BAMBOO_HEIGHT - 1;
    bool is_thick = sc_age_of(state) == 1 || sc_same_block(lower, shoot);
    shoot = sc_state_with(shoot, SC_PROPERTY_AGE, is_thick);
    return sc_set_block(level, sc_above(pos), sc_state_with(shoot, SC_PROPERTY_STAGE, is_done),
                        SC_UPDATE_NEIGHBOURS);
}

// Bamboo grows on a third of its random ticks.
void sc_grow_bamboo(sc_level *level, sc_pos pos, sc_state state) {
    if (sc_one_in(level, 3) && sc_brightness_at(level, sc_above(pos), 0) >= SC_GROWING_LIGHT)
        sc_lengthen_bamboo(level, pos);
}
