// The game's RailState. A rail has two ends, and an end is connected when it leads to a rail that
// leads back. A neighbour with fewer than two connections is free to turn. A rail picks its shape
// from the neighbours that are free or already lead to it, and then turns those at its two ends to
// meet it. Only plain rails can curve.
#include "sim/blocks/rails/rail_shape.h"

// The values of `shape`. UP_EAST is a slope that ascends to the east.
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
    sc_state state;       // air if there is no rail
    unsigned connections; // a bit for each side on which it and another rail lead to each other
} rail;

static unsigned ends_of(int shape) {
    return 1U << sc_rail_ends[shape][0] | 1U << sc_rail_ends[shape][1];
}

// Looks for a rail at `pos`, then a step up, then a step down.
static rail find_rail(sc_level *level, sc_pos pos) {
    const sc_pos places[] = {pos, sc_above(pos), sc_below(pos)};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
        if (sc_is_rail(sc_get_block(level, places[i])))
            return (rail){places[i], sc_get_block(level, places[i]), 0};
    return (rail){0};
}

static rail find_rail_with_connections(sc_level *level, sc_pos pos) {
    rail found = find_rail(level, pos);
    int shape = sc_rail_shape(found.state);
    for (int end = 0; end < 2 && found.state; end++) {
        sc_direction side = sc_rail_ends[shape][end];
        sc_state next = find_rail(level, sc_rail_end(found.pos, shape, end)).state;
        if (next && (ends_of(sc_rail_shape(next)) >> sc_opposite(side) & 1))
            found.connections |= 1U << side;
    }
    return found;
}

static bool can_connect(rail other, sc_direction from) {
    return other.state &&
           ((other.connections >> from & 1) || __builtin_popcount(other.connections) != 2);
}

int sc_count_rails_around(sc_level *level, sc_pos pos) {
    int count = 0;
    SC_EACH_HORIZONTAL (side) {
        count += find_rail(level, sc_step(pos, side)).state != SC_AIR;
    }
    return count;
}

// Returns the curve that joins exactly those sides, if there is one and the rail can curve.
static int corner_for(sc_state state, unsigned sides) {
    for (int shape = SOUTH_EAST; shape <= NORTH_EAST && sc_state_is(state, SC_BLOCK_RAIL); shape++)
        if (ends_of(shape) == sides)
            return shape;
    return NO_SHAPE;
}

// Turns a straight shape into a slope if there is a rail a step up at one end. With one at both,
// south and west win.
static int with_slope(sc_level *level, sc_pos pos, int shape) {
    static const int slopes[2][2] = {
        [NORTH_SOUTH] = {UP_SOUTH, UP_NORTH}, [EAST_WEST] = {UP_WEST, UP_EAST}};
    for (int i = 0; i < 2 && (shape == NORTH_SOUTH || shape == EAST_WEST); i++)
        if (sc_is_rail(sc_get_block(level, sc_rail_end(pos, slopes[shape][i], 1))))
            return slopes[shape][i];
    return shape;
}

static void bend_toward(sc_level *level, rail other, sc_direction side) {
    unsigned sides = other.connections | 1U << side;
    int shape = corner_for(other.state, sides);
    if (shape == NO_SHAPE)
        shape = with_slope(level, other.pos, sides & ALONG_X ? EAST_WEST : NORTH_SOUTH);
    sc_set_block(level, other.pos, sc_state_with(other.state, SC_PROPERTY_SHAPE, shape),
                 SC_UPDATE_NEIGHBOURS);
}

// The south-east rule: at a junction a plain rail curves to the south and east if it can, or to the
// north and west if it is powered.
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

sc_state sc_update_rail_shape(sc_level *level, sc_pos pos, sc_state state, bool is_new) {
    unsigned sides = 0;
    SC_EACH_HORIZONTAL (side) {
        rail neighbour = find_rail_with_connections(level, sc_step(pos, side));
        if (can_connect(neighbour, sc_opposite(side)))
            sides |= 1U << side;
    }
    int shape = choose_shape(level, pos, state, sides);
    state = sc_state_with(state, SC_PROPERTY_SHAPE, shape);
    if (!is_new && sc_get_block(level, pos) == state)
        return state;
    sc_set_block(level, pos, state, SC_UPDATE_NEIGHBOURS);
    for (int i = 0; i < 2; i++) {
        int end = sc_rail_first_end(shape) ^ i;
        sc_direction back = sc_opposite(sc_rail_ends[shape][end]);
        rail other = find_rail_with_connections(level, sc_rail_end(pos, shape, end));
        if (can_connect(other, back))
            bend_toward(level, other, back);
    }
    return state;
}
