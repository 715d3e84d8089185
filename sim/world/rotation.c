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

static bool is_flipped(sc_transform transform, sc_direction side) {
    return transform.mirror &&
           sc_same_axis(side, transform.mirror == SC_MIRROR_LEFT_RIGHT ? SC_NORTH : SC_WEST);
}

sc_direction sc_transform_direction(sc_transform transform, sc_direction side) {
    side = is_flipped(transform, side) ? sc_opposite(side) : side;
    for (int i = 0; i < transform.quarter_turns; i++)
        side = sc_clockwise(side);
    return side;
}

sc_vec sc_transform_point(sc_transform transform, sc_vec point) {
    if (transform.mirror == SC_MIRROR_LEFT_RIGHT)
        point.z = 1 - point.z;
    if (transform.mirror == SC_MIRROR_FRONT_BACK)
        point.x = 1 - point.x;
    const sc_vec rotated[] = {point,
                              {{1 - point.z, point.y, point.x}},
                              {{1 - point.x, point.y, 1 - point.z}},
                              {{point.z, point.y, 1 - point.x}}};
    return rotated[transform.quarter_turns];
}

// Subtracting from 0 gives no negative zero.
sc_vec sc_transform_vector(sc_transform transform, sc_vec vector) {
    if (transform.mirror == SC_MIRROR_LEFT_RIGHT)
        vector.z = 0 - vector.z;
    if (transform.mirror == SC_MIRROR_FRONT_BACK)
        vector.x = 0 - vector.x;
    for (int i = 0; i < transform.quarter_turns; i++)
        vector = sc_vec_of(0 - vector.z, vector.y, vector.x);
    return vector;
}

sc_pos sc_transform_pos(sc_transform transform, sc_pos pos) {
    return sc_pos_at(sc_transform_point(transform, sc_centre_of(pos)));
}

float sc_transform_yaw(sc_transform transform, float yaw) {
    float wrapped = (float)sc_wrap_degrees(yaw);
    float mirrored = wrapped;
    if (transform.mirror == SC_MIRROR_FRONT_BACK)
        mirrored = -wrapped;
    else if (transform.mirror == SC_MIRROR_LEFT_RIGHT)
        mirrored = 180 - wrapped;
    return wrapped + 90 * (float)transform.quarter_turns + (mirrored - yaw);
}

// Finds the shape that has the transformed ends. Only for a slope does their order matter.
static sc_state transform_rail(sc_transform transform, sc_state state) {
    int shape = sc_state_get(state, SC_PROPERTY_SHAPE);
    sc_direction first = sc_transform_direction(transform, sc_rail_ends[shape][0]),
                 second = sc_transform_direction(transform, sc_rail_ends[shape][1]);
    for (int other = 0; other < (int)G_N_ELEMENTS(sc_rail_ends); other++) {
        const sc_direction *ends = sc_rail_ends[other];
        bool fits = (ends[0] == first && ends[1] == second) ||
                    (!sc_rail_slopes(shape) && ends[0] == second && ends[1] == first);
        if (fits && sc_rail_slopes(other) == sc_rail_slopes(shape))
            return sc_state_with(state, SC_PROPERTY_SHAPE, other);
    }
    return state;
}

int sc_mirrored_stair_shape(sc_state stairs) {
    // The shapes are straight, inner_left, inner_right, outer_left and outer_right.
    static const int swapped[] = {0, 2, 1, 4, 3};
    return swapped[sc_state_get(stairs, SC_PROPERTY_SHAPE)];
}

// A mirror can swap the left and right corner shapes of stairs. The game does so only for stairs
// whose facing the mirror reverses, and for an inner corner only in the left-right mirror.
static sc_state mirror_corner(sc_transform transform, sc_state state) {
    bool swaps =
        is_flipped(transform, sc_facing(state)) &&
        (sc_state_get(state, SC_PROPERTY_SHAPE) > 2 || transform.mirror == SC_MIRROR_LEFT_RIGHT);
    return swaps ? sc_state_with(state, SC_PROPERTY_SHAPE, sc_mirrored_stair_shape(state)) : state;
}

sc_state sc_transform_state(sc_transform transform, sc_state state) {
    if (!sc_is_turned(transform))
        return state;
    if (sc_family_of(state) == SC_FAMILY_RAIL)
        return transform_rail(transform, state);
    sc_state result =
        sc_family_of(state) == SC_FAMILY_STAIRS ? mirror_corner(transform, state) : state;
    result = sc_state_facing(result, sc_transform_direction(transform, sc_facing(state)));
    SC_EACH_HORIZONTAL (side) {
        result = sc_state_with(result, sc_side_property(sc_transform_direction(transform, side)),
                               sc_state_get(state, sc_side_property(side)));
    }
    // x is the first value of `axis` and z the last, with or without y between them.
    const sc_block_property *axes = sc_state_property(state, SC_PROPERTY_AXIS);
    if (axes && transform.quarter_turns % 2)
        result = sc_state_with(result, SC_PROPERTY_AXIS,
                               axes->value_count - 1 - sc_state_get(state, SC_PROPERTY_AXIS));
    if (transform.mirror)
        result = sc_state_with(result, SC_PROPERTY_HINGE, !sc_state_get(state, SC_PROPERTY_HINGE));
    // Signs, banners and heads have a `rotation` in sixteenths of a turn.
    int sixteenths = sc_state_get(state, SC_PROPERTY_ROTATION);
    if (transform.mirror)
        sixteenths = (transform.mirror == SC_MIRROR_LEFT_RIGHT ? 24 : 16) - sixteenths;
    result = sc_state_with(result, SC_PROPERTY_ROTATION,
                           (sixteenths + 4 * transform.quarter_turns) % 16);
    const sc_direction *pair = orientations[sc_state_get(state, SC_PROPERTY_ORIENTATION)];
    return sc_state_oriented(result, sc_transform_direction(transform, pair[0]),
                             sc_transform_direction(transform, pair[1]));
}
