// The resin that a creaking heart grows. The search goes breadth first through the pale oak logs
// within two steps of the heart, and tries the sides of each in a random order.
//
// Unverified: no capture of the game checks this. The evidence is this project's tests alone.
#include "sim/blocks/families.h"
#include "sim/blocks/mobs/creaking_heart.h"

enum { MAX_STEPS = 2, MAX_QUEUED = 1 + SC_DIRECTIONS + SC_DIRECTIONS * SC_DIRECTIONS };

static void shuffle_sides(sc_random *random, sc_direction *sides) {
    SC_EACH_SIDE (side) {
        sides[side] = side;
    }
    for (int32_t left = SC_DIRECTIONS; left > 1; left--) {
        sc_direction *other = &sides[sc_random_below(random, left)], last = sides[left - 1];
        sides[left - 1] = *other;
        *other = last;
    }
}

static bool is_log(sc_level *level, sc_pos pos) {
    return sc_tagged(&level->view, SC_TAG_PALE_OAK_LOGS, sc_get_block(level, pos));
}

static bool coat_log(sc_level *level, sc_pos log, sc_pos *placed) {
    static const sc_property faces[] = {SC_PROPERTY_DOWN,  SC_PROPERTY_UP,   SC_PROPERTY_NORTH,
                                        SC_PROPERTY_SOUTH, SC_PROPERTY_WEST, SC_PROPERTY_EAST};
    sc_direction sides[SC_DIRECTIONS];
    shuffle_sides(&level->random, sides);
    for (int i = 0; i < SC_DIRECTIONS; i++) {
        *placed = sc_step(log, sides[i]);
        sc_state state = sc_get_block(level, *placed);
        bool is_water = sc_state_is(state, SC_BLOCK_WATER) && sc_state_fluid[state].source;
        if (is_water || sc_state_has(state, SC_IS_AIR))
            state = sc_state_with_flag(sc_default_state(SC_BLOCK_RESIN_CLUMP),
                                       SC_PROPERTY_WATERLOGGED, is_water);
        sc_property face = faces[sc_opposite(sides[i])];
        if (sc_state_is(state, SC_BLOCK_RESIN_CLUMP) && !sc_state_test(state, face)) {
            sc_set_block(level, *placed, sc_state_with_flag(state, face, true),
                         SC_UPDATE_NEIGHBOURS);
            return true;
        }
    }
    return false;
}

static bool is_among(const sc_pos *positions, int count, sc_pos pos) {
    for (int i = 0; i < count; i++)
        if (sc_pos_equal(positions[i], pos))
            return true;
    return false;
}

bool sc_spread_resin(sc_level *level, sc_pos heart, sc_pos *placed) {
    sc_pos queue[MAX_QUEUED] = {heart};
    int steps[MAX_QUEUED] = {0}, count = 1;
    for (int next = 0; next < count; next++) {
        if (is_log(level, queue[next]) && coat_log(level, queue[next], placed))
            return true;
        if (steps[next] == MAX_STEPS)
            continue;
        sc_direction sides[SC_DIRECTIONS];
        shuffle_sides(&level->random, sides);
        for (int i = 0; i < SC_DIRECTIONS; i++) {
            sc_pos pos = sc_step(queue[next], sides[i]);
            if (is_log(level, pos) && !is_among(queue, count, pos)) {
                steps[count] = steps[next] + 1;
                queue[count++] = pos;
            }
        }
    }
    return false;
}
