// Mirroring and rotating positions and block states, as a structure is.
#pragma once

#include "sim/data/blocks.h"

// Left to right flips z, and front to back flips x.
typedef enum { SC_NO_MIRROR, SC_MIRROR_LEFT_RIGHT, SC_MIRROR_FRONT_BACK } sc_mirror;

// The mirror comes first.
typedef struct {
    sc_mirror mirror;
    int quarters; // clockwise, 0 to 3
} sc_turn;

// The two ends of each shape of rail. A slope rises toward its second.
extern const sc_direction sc_rail_ends[10][2];

static inline bool sc_rail_slopes(int shape) {
    return shape >= 2 && shape < 6;
}

static inline sc_property sc_side_property(sc_direction side) {
    static const sc_property properties[] = {SC_PROPERTY_DOWN,  SC_PROPERTY_UP,   SC_PROPERTY_NORTH,
                                             SC_PROPERTY_SOUTH, SC_PROPERTY_WEST, SC_PROPERTY_EAST};
    return properties[side];
}

// A crafter or a jigsaw with that front and that top.
sc_state sc_state_oriented(sc_state state, sc_direction front, sc_direction top);

// About the block at the origin.
sc_pos sc_turn_pos(sc_turn turn, sc_pos pos);
sc_vec sc_turn_point(sc_turn turn, sc_vec point);
float sc_turn_yaw(sc_turn turn, float yaw);
sc_state sc_turn_state(sc_turn turn, sc_state state);
