// How vines spread. On one random tick in four, a vine picks a random direction and tries to grow
// that way: sideways, up, or failing those, down.
#include "sim/blocks/growth/growth.h"

static bool has_face(sc_state vine, sc_direction side) {
    return sc_state_test(vine, sc_side_property(side));
}

static bool can_attach(sc_level *level, sc_pos pos, sc_direction side) {
    return sc_can_attach_to(sc_get_beside(level, pos, side), side);
}

static void add_face(sc_level *level, sc_pos pos, sc_state vine, sc_direction side) {
    sc_set_block(level, pos, sc_state_with_flag(vine, sc_side_property(side), true), 0);
}

// Five vines in the 9 by 3 by 9 blocks around, counting this one, stop it from spreading sideways
// or up.
static bool is_crowded(sc_level *level, sc_pos pos) {
    sc_block_box around = {{pos.x - 4, pos.y - 1, pos.z - 4}, {pos.x + 4, pos.y + 1, pos.z + 4}};
    int count = 0;
    SC_EACH_POS (each, around) {
        count += sc_state_is(sc_get_block(level, each), SC_BLOCK_VINE);
    }
    return count >= 5;
}

// A vine attaches to a block in its way. Into air, it goes on along the wall that it is on, or else
// round that wall's corner, or else, rarely, under a ceiling.
static void spread_sideways(sc_level *level, sc_pos pos, sc_state state, sc_direction direction) {
    sc_pos next = sc_step(pos, direction);
    sc_state faceless = sc_default_state(SC_BLOCK_VINE);
    const sc_direction sides[] = {sc_clockwise(direction), sc_anticlockwise(direction)};
    if (!sc_is_air_at(level, next)) {
        if (can_attach(level, pos, direction))
            add_face(level, pos, state, direction);
        return;
    }
    for (int i = 0; i < 2; i++) {
        if (has_face(state, sides[i]) && can_attach(level, next, sides[i])) {
            add_face(level, next, faceless, sides[i]);
            return;
        }
    }
    for (int i = 0; i < 2; i++) {
        sc_pos corner = sc_step(next, sides[i]);
        if (has_face(state, sides[i]) && sc_is_air_at(level, corner) &&
            can_attach(level, corner, sc_opposite(direction))) {
            add_face(level, corner, faceless, sc_opposite(direction));
            return;
        }
    }
    if (sc_random_float(&level->random) < 0.05 && can_attach(level, next, SC_UP))
        add_face(level, next, faceless, SC_UP);
}

// Copies each of the vine's side faces up or down with a chance of a half. There is one draw for
// each of the four sides. A face that goes up also needs a block to attach to.
static void spread_vertically(sc_level *level, sc_pos pos, sc_state state, sc_direction direction) {
    sc_pos next = sc_step(pos, direction);
    sc_state old = sc_get_block(level, next), grown = state;
    if (direction == SC_DOWN)
        grown = sc_same_block(old, state) ? old : sc_default_state(SC_BLOCK_VINE);
    bool has_a_side = false;
    SC_EACH_HORIZONTAL (side) {
        bool draw = sc_random_bool(&level->random);
        if (direction == SC_UP && (draw || !can_attach(level, next, side)))
            grown = sc_state_with_flag(grown, sc_side_property(side), false);
        else if (direction == SC_DOWN && draw && has_face(state, side))
            grown = sc_state_with_flag(grown, sc_side_property(side), true);
        has_a_side |= has_face(grown, side);
    }
    if (has_a_side)
        sc_set_block(level, next, grown, 0);
}

void sc_grow_vine(sc_level *level, sc_pos pos, sc_state state) {
    if (!level->server->game_rules[SC_RULE_SPREAD_VINES] || !sc_one_in(level, 4))
        return;
    sc_direction direction = (sc_direction)sc_random_below(&level->random, SC_DIRECTIONS);
    if (sc_is_horizontal(direction) && !has_face(state, direction)) {
        if (!is_crowded(level, pos))
            spread_sideways(level, pos, state, direction);
    } else if (direction == SC_UP && can_attach(level, pos, SC_UP)) {
        add_face(level, pos, state, SC_UP);
    } else if (direction == SC_UP && sc_is_air_at(level, sc_above(pos))) {
        if (!is_crowded(level, pos))
            spread_vertically(level, pos, state, SC_UP);
    } else if (sc_is_air_at(level, sc_below(pos)) ||
               sc_same_block(sc_get_beside(level, pos, SC_DOWN), state)) {
        spread_vertically(level, pos, state, SC_DOWN);
    }
}
