#include "sim/blocks/rails/rail_shape.h"

enum {
    NORTH_SOUTH,
    EAST_WEST,
    UP_EAST,
    UP_WEST,
    UP_NORTH,
    UP_SOUTH,
    SOUTH_EAST,
    SOUTH_WEST,
    NORTH_WEST,
    NORTH_EAST,
    NO_SHAPE = -1
};
enum { ALONG_Z = 1 << SC_NORTH | 1 << SC_SOUTH, ALONG_X = 1 << SC_WEST | 1 << SC_EAST };

typedef struct {
    sc_pos pos;
    sc_state state; // air if there is no rail
    unsigned links; // a bit for each side on which it and another rail lead to each other
} rail;

static unsigned ends_of(int shape) {
    return 1U << sc_rail_ends[shape][0] | 1U << sc_rail_ends[shape][1];
}

// Level, a step up, or a step down.
static rail find_rail(sc_level *level, sc_pos pos) {
    const sc_pos places[] = {pos, sc_above(pos), sc_below(pos)};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
        if (sc_is_rail(sc_get_block(level, places[i])))
            return (rail){places[i], sc_get_block(level, places[i]), 0};
    return (rail){0};
}

static rail find_linked_rail(sc_level *level, sc_pos pos) {
    rail found = find_rail(level, pos);
    int shape = sc_rail_shape(found.state);
    for (int end = 0; end < 2 && found.state; end++) {
        sc_direction side = sc_rail_ends[shape][end];
        sc_state next = find_rail(level, sc_rail_end(found.pos, shape, end)).state;
        if (next && (ends_of(sc_rail_shape(next)) >> sc_opposite(side) & 1))
            found.links |= 1U << side;
    }
    return found;
}

static bool accepts(rail other, sc_direction from) {
    return other.state && ((other.links >> from & 1) || __builtin_popcount(other.links) != 2);
}

int sc_count_rails_around(sc_level *level, sc_pos pos) {
    int count = 0;
    SC_EACH_HORIZONTAL (side) {
        count += find_rail(level, sc_step(pos, side)).state != SC_AIR;
    }
    return count;
}

static int corner_for(sc_state state, unsigned sides) {
    for (int shape = SOUTH_EAST; shape <= NORTH_EAST && sc_state_is(state, SC_BLOCK_RAIL); shape++)
        if (ends_of(shape) == sides)
            return shape;
    return NO_SHAPE;
}

static int with_slope(sc_level *level, sc_pos pos, int shape) {
    static const int slopes[2][2] = {
        [NORTH_SOUTH] = {UP_SOUTH, UP_NORTH}, [EAST_WEST] = {UP_WEST, UP_EAST}};
    for (int i = 0; i < 2 && (shape == NORTH_SOUTH || shape == EAST_WEST); i++)
        if (sc_is_rail(sc_get_block(level, sc_rail_end(pos, slopes[shape][i], 1))))
            return slopes[shape][i];
    return shape;
}

static void bend_toward(sc_level *level, rail other, sc_direction side) {
    unsigned sides = other.links | 1U << side;
    int shape = corner_for(other.state, sides);
    if (shape == NO_SHAPE)
        shape = with_slope(level, other.pos, sides & ALONG_X ? EAST_WEST : NORTH_SOUTH);
    sc_set_block(level, other.pos, sc_state_with(other.state, SC_PROPERTY_SHAPE, shape),
                 SC_TELL_NEIGHBOURS);
}

// At a junction a plain rail prefers south and east, or north and west if it is powered.
static int choose_shape(sc_level *level, sc_pos pos, sc_state state, unsigned sides) {
    static const int preferred[] = {SOUTH_EAST, SOUTH_WEST, NORTH_EAST, NORTH_WEST};
    if (!sides)
        return sc_rail_shape(state);
    if (!(sides & ALONG_X) || !(sides & ALONG_Z))
        return with_slope(level, pos, sides & ALONG_X ? EAST_WEST : NORTH_SOUTH);
    bool is_powered = sc_is_powered(level, pos);
    for (int i = 0; i < 4 && sc_state_is(state, SC_BLOCK_RAIL); i++) {
        int shape = preferred[is_powered ? 3 - i : i];
        if ((sides & ends_of(shape)) == ends_of(shape))
            return shape;
    }
    return with_slope(level, pos, sc_rail_shape(state));
}

sc_state sc_lay_rail(sc_level *level, sc_pos pos, sc_state state, bool is_new) {
    unsigned sides = 0;
    SC_EACH_HORIZONTAL (side) {
        sides |= (unsigned)accepts(find_linked_rail(level, sc_step(pos, side)), sc_opposite(side))
                 << side;
    }
    int shape = choose_shape(level, pos, state, sides);
    state = sc_state_with(state, SC_PROPERTY_SHAPE, shape);
    if (!is_new && sc_get_block(level, pos) == state)
        return state;
    sc_set_block(level, pos, state, SC_TELL_NEIGHBOURS);
    for (int i = 0; i < 2; i++) {
        int end = sc_rail_first_end(shape) ^ i;
        sc_direction back = sc_opposite(sc_rail_ends[shape][end]);
        rail other = find_linked_rail(level, sc_rail_end(pos, shape, end));
        if (accepts(other, back))
            bend_toward(level, other, back);
    }
    return state;
}
