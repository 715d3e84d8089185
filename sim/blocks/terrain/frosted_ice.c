// Frosted ice, which Frost Walker makes. In the light it ages on scheduled ticks and then melts,
// sooner where it has few neighbours of its kind.
//
// Unverified: no capture of the game checks its melting. The evidence is this project's tests
// alone.
#include "sim/blocks/growth/growth.h"
#include "sim/data/light_traits.h"

enum { LAST_AGE = 3, MELTING_LIGHT = 11 };

static int count_neighbours(sc_level *level, sc_pos pos) {
    int count = 0;
    SC_EACH_SIDE (side)
        count += sc_state_is(sc_get_beside(level, pos, side), SC_BLOCK_FROSTED_ICE);
    return count;
}

// Ages it by one, and returns whether that melted it.
static bool age(sc_level *level, sc_pos pos, sc_state state) {
    if (sc_age_of(state) == LAST_AGE)
        sc_melt_ice(level, pos);
    else
        sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_AGE, sc_age_of(state) + 1), 0);
    return sc_age_of(state) == LAST_AGE;
}

static void schedule_soon(sc_level *level, sc_pos pos, sc_state state) {
    sc_schedule_block(level, pos, state, sc_random_inclusive(&level->random, 20, 40));
}

// In the End only block light counts.
static bool is_lit(sc_level *level, sc_pos pos, sc_state state) {
    int light = level->role == SC_END ? sc_light_at(level, SC_LIGHT_LAYER_BLOCK, pos)
                                      : sc_local_brightness(level, pos);
    return light > MELTING_LIGHT - sc_age_of(state) - sc_state_light[state].dampening;
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    bool may_age = sc_one_in(level, 3) || count_neighbours(level, pos) < 4;
    if (!may_age || !is_lit(level, pos, state) || !age(level, pos, state)) {
        schedule_soon(level, pos, state);
        return;
    }
    SC_EACH_SIDE (side) {
        sc_state other = sc_get_beside(level, pos, side);
        if (sc_same_block(other, state) && !age(level, sc_step(pos, side), other))
            schedule_soon(level, sc_step(pos, side), state);
    }
}

static void on_place(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    sc_schedule_block(level, pos, state, sc_random_inclusive(&level->random, 60, 120));
}

static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    if (source == SC_BLOCK_FROSTED_ICE && count_neighbours(level, pos) < 2)
        sc_melt_ice(level, pos);
}

const sc_block_rules sc_frosted_ice_rules = {
    .on_place = on_place, .neighbour_changed = neighbour_changed, .tick = tick};
