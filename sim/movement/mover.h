// Conversions between the public types of <simctl/movement.h> and the engine's, and a player's box.
// A "mover" is the public state of one player's movement.
#pragma once

#include "sim/base/geometry.h"
#include "sim/data/rule_tags.h"

#include <simctl/movement.h>

// These four convert points and boxes each way, without changing a value.
static inline sc_vec sc_vec_from(sc_xyz point) {
    return sc_vec_of(point.x, point.y, point.z);
}

static inline sc_xyz sc_xyz_from(sc_vec point) {
    return (sc_xyz){point.x, point.y, point.z};
}

static inline sc_box sc_box_from(sc_aabb box) {
    return (sc_box){{box.min.x, box.min.y, box.min.z}, {box.max.x, box.max.y, box.max.z}};
}

static inline sc_aabb sc_aabb_from(sc_box box) {
    return (sc_aabb){{box.min[SC_X], box.min[SC_Y], box.min[SC_Z]},
                     {box.max[SC_X], box.max[SC_Y], box.max[SC_Z]}};
}

// Returns a player's bounding box in a pose. Java rounds its sizes to floats, and Bedrock's rules
// use doubles.
static inline sc_box sc_pose_box(sc_edition edition, int32_t pose, sc_vec feet) {
    double half = 0.3, height = 0.6;
    if (pose == SC_STANDING)
        height = 1.8;
    else if (pose == SC_CROUCHING)
        height = 1.5;
    if (edition == SC_JAVA) {
        half = (float)half;
        height = (float)height;
    }
    return (sc_box){{feet.x - half, feet.y, feet.z - half},
                    {feet.x + half, feet.y + height, feet.z + half}};
}

// Does as sc_mover_step does, by the rules and the tags of a world's version. NULL stands for the
// default version.
sc_move_result sc_mover_step_with_tags(const sc_rule_tags *tags, sc_mover *mover,
                                       const sc_move_input *input, const sc_move_options *options,
                                       const sc_move_world *world);
