// Mirroring and rotating positions and block states, as is done to a structure template: the game's
// Mirror and Rotation.
#pragma once

#include "sim/data/blocks.h"

// The left-right mirror flips z, and the front-back mirror flips x.
typedef enum { SC_NO_MIRROR, SC_MIRROR_LEFT_RIGHT, SC_MIRROR_FRONT_BACK } sc_mirror;

// A mirror followed by a rotation about the vertical axis.
typedef struct {
    sc_mirror mirror;
    int quarter_turns; // clockwise quarter turns, 0 to 3
} sc_transform;

// Returns whether a transform changes anything.
static inline bool sc_is_turned(sc_transform transform) {
    return transform.mirror || transform.quarter_turns;
}

// The two ends of a rail, for each value of its `shape`. A slope rises toward its second end.
extern const sc_direction sc_rail_ends[10][2];

// Returns whether a rail's `shape` is one of the four ascending ones.
static inline bool sc_rail_slopes(int shape) {
    return shape >= 2 && shape < 6;
}

// Returns the property that is named after a side, as a fence's `north` is.
static inline sc_property sc_side_property(sc_direction side) {
    static const sc_property properties[] = {SC_PROPERTY_DOWN,  SC_PROPERTY_UP,   SC_PROPERTY_NORTH,
                                             SC_PROPERTY_SOUTH, SC_PROPERTY_WEST, SC_PROPERTY_EAST};
    return properties[side];
}

// Sets the `orientation` of a crafter or a jigsaw. It changes nothing if no value has that front
// and that top.
sc_state sc_state_oriented(sc_state state, sc_direction front, sc_direction top);

// Transforms a block position. The pivot is the block at the origin.
sc_pos sc_transform_pos(sc_transform transform, sc_pos pos);

// Transforms a point, such as an entity's position, about the centre of the block at the origin.
sc_vec sc_transform_point(sc_transform transform, sc_vec point);

// These transform a direction, and a vector such as a velocity.
sc_direction sc_transform_direction(sc_transform transform, sc_direction side);
sc_vec sc_transform_vector(sc_transform transform, sc_vec vector);

// Transforms an entity's yaw, in degrees. The result is not wrapped.
float sc_transform_yaw(sc_transform transform, float yaw);

// Returns the `shape` that stairs have when left and right are swapped.
int sc_mirrored_stair_shape(sc_state stairs);

// Transforms every property of a block state that depends on direction.
sc_state sc_transform_state(sc_transform transform, sc_state state);
