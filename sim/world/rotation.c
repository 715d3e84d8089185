#include "sim/world/rotation.h"

const sc_direction sc_rail_ends[10][2] = {
    {SC_NORTH, SC_SOUTH}, {SC_WEST, SC_EAST},   {SC_WEST, SC_EAST},  {SC_EAST, SC_WEST},
    {SC_SOUTH, SC_NORTH}, {SC_NORTH, SC_SOUTH}, {SC_SOUTH, SC_EAST}, {SC_SOUTH, SC_WEST},
    {SC_NORTH, SC_WEST},  {SC_NORTH, SC_EAST}};

// The front and the top for each value of `orientation`.
static const sc_direction orientations[12][2] = {
    {SC_DOWN, SC_EAST}, {SC_DOWN, SC_NORTH}, {SC_DOWN, SC_SOUTH}, {SC_DOWN, SC_WEST},
    {SC_UP, SC_EAST},   {SC_UP, SC_NORTH},   {SC_UP, SC_SOUTH},   {SC_UP, SC_WEST},
    {SC_WEST, SC_UP},   {SC_EAST, SC_UP},    {SC_NORTH, SC_UP},   {SC_SOUTH, SC_UP}};

sc_state sc_state_oriented(sc_state state, sc_direction front, sc_direction top) {
    for (int i = 0; i < (int)G_N_ELEMENTS(orientations); i++)
        if (orientations[i][0] == front && orientations[i][1] == top)
            return sc_state_with(state, SC_PROPERTY_ORIENTATION, i);
    return state;
}

static bool is_flipped(sc_turn turn, sc_direction side) {
    return turn.mirror &&
           sc_same_axis(side, turn.mirror == SC_MIRROR_LEFT_RIGHT ? SC_NORTH : SC_WEST);
}

static sc_direction turned(sc_turn turn, sc_direction side) {
    side = is_flipped(turn, side) ? sc_opposite(side) : side;
    for (int i = 0; i < turn.quarters; i++)
        side = sc_clockwise(side);
    return side;
}

sc_vec sc_turn_point(sc_turn turn, sc_vec point) {
    if (turn.mirror == SC_MIRROR_LEFT_RIGHT)
        point.z = 1 - point.z;
    if (turn.mirror == SC_MIRROR_FRONT_BACK)
        point.x = 1 - point.x;
    const sc_vec rotated[] = {point,
                              {{1 - point.z, point.y, point.x}},
                              {{1 - point.x, point.y, 1 - point.z}},
                              {{point.z, point.y, 1 - point.x}}};
    return rotated[turn.quarters];
}

sc_pos sc_turn_pos(sc_turn turn, sc_pos pos) {
    return sc_pos_at(sc_turn_point(turn, sc_middle_of(pos)));
}

float sc_turn_yaw(sc_turn turn, float yaw) {
    float wrapped = (float)sc_wrap_degrees(yaw);
    float mirrored = turn.mirror == SC_MIRROR_FRONT_BACK ? -wrapped
                     : turn.mirror                       ? 180 - wrapped
                                                         : wrapped;
    return wrapped + 90 * (float)turn.quarters + (mirrored - yaw);
}

static sc_state turn_rail(sc_turn turn, sc_state state) {
    int shape = sc_state_get(state, SC_PROPERTY_SHAPE);
    sc_direction first = turned(turn, sc_rail_ends[shape][0]),
                 second = turned(turn, sc_rail_ends[shape][1]);
    for (int other = 0; other < (int)G_N_ELEMENTS(sc_rail_ends); other++) {
        const sc_direction *ends = sc_rail_ends[other];
        bool fits = (ends[0] == first && ends[1] == second) ||
                    (!sc_rail_slopes(shape) && ends[0] == second && ends[1] == first);
        if (fits && sc_rail_slopes(other) == sc_rail_slopes(shape))
            return sc_state_with(state, SC_PROPERTY_SHAPE, other);
    }
    return state;
}

// The game swaps a corner's hand only in stairs that the mirror turns round, and an inner corner's
// only in the left-right mirror.
static sc_state mirror_corner(sc_turn turn, sc_state state) {
    static const int swapped[] = {0, 2, 1, 4, 3};
    int shape = sc_state_get(state, SC_PROPERTY_SHAPE);
    bool swaps =
        is_flipped(turn, sc_facing(state)) && (shape > 2 || turn.mirror == SC_MIRROR_LEFT_RIGHT);
    return swaps ? sc_state_with(state, SC_PROPERTY_SHAPE, swapped[shape]) : state;
}

sc_state sc_turn_state(sc_turn turn, sc_state state) {
    if (!turn.mirror && !turn.quarters)
        return state;
    if (sc_family_of(state) == SC_FAMILY_RAIL)
        return turn_rail(turn, state);
    sc_state made = sc_family_of(state) == SC_FAMILY_STAIRS ? mirror_corner(turn, state) : state;
    made = sc_state_facing(made, turned(turn, sc_facing(state)));
    SC_EACH_HORIZONTAL (side) {
        made = sc_state_with(made, sc_side_property(turned(turn, side)),
                             sc_state_get(state, sc_side_property(side)));
    }
    const sc_block_property *axes = sc_state_property(state, SC_PROPERTY_AXIS);
    if (axes && turn.quarters % 2)
        made = sc_state_with(made, SC_PROPERTY_AXIS,
                             axes->value_count - 1 - sc_state_get(state, SC_PROPERTY_AXIS));
    if (turn.mirror)
        made = sc_state_with(made, SC_PROPERTY_HINGE, !sc_state_get(state, SC_PROPERTY_HINGE));
    int sixteenths = sc_state_get(state, SC_PROPERTY_ROTATION);
    if (turn.mirror)
        sixteenths = (turn.mirror == SC_MIRROR_LEFT_RIGHT ? 24 : 16) - sixteenths;
    made = sc_state_with(made, SC_PROPERTY_ROTATION, (sixteenths + 4 * turn.quarters) % 16);
    const sc_direction *pair = orientations[sc_state_get(state, SC_PROPERTY_ORIENTATION)];
    return sc_state_oriented(made, turned(turn, pair[0]), turned(turn, pair[1]));
}
