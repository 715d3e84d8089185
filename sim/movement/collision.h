// Collision: moving a box among the voxel shapes of blocks and entities. Every kind of entity goes
// through this.
#pragma once

#include "sim/base/list.h"
#include "sim/data/blocks.h"

// One box of a block's or an entity's collision shape. The boxes of a shape are adjacent in their
// list.
typedef struct {
    sc_box box;
    sc_pos block;   // the block that it belongs to, if `is_block`
    uint32_t shape; // the index of its shape's first obstacle
    bool is_block;
} sc_obstacle;

// All that a move might collide with.
typedef SC_LIST(sc_obstacle) sc_obstacles;

// Returns how far a shape lies from where the table has it. Java moves bamboo and speleothems, such
// as pointed dripstone, off the centre of their block by a hash of the column.
sc_vec sc_shape_offset(sc_pos pos, sc_state state);

// Adds a state's collision shape, moved by `offset` within its block, to the shape that starts at
// obstacle `shape`.
void sc_obstacles_add(sc_obstacles *obstacles, size_t shape, sc_pos pos, sc_state state,
                      sc_vec offset);

// Returns how far the box gets toward `wanted`, by Java's rules. It moves along one axis at a time,
// in the order of sc_move_axis.
sc_vec sc_collide(const sc_obstacles *obstacles, sc_box box, sc_vec wanted);

// For a box on the ground that sc_collide stopped at `blocked`, returns how far it gets by stepping
// up. It takes the lowest step that gets it further horizontally, or returns `blocked` if none
// does.
sc_vec sc_step_up(const sc_obstacles *obstacles, sc_box box, sc_vec wanted, sc_vec blocked,
                  float step_height);

// Returns how far the box gets along one axis, by Bedrock's rules: an obstacle that the box is
// already inside does not stop it, and a gap under SC_EPSILON counts as none.
double sc_slide_along(const sc_obstacles *obstacles, const sc_box *box, int axis, double distance);

// Returns whether the box is inside any obstacle. If so, `way` is set to the move that takes it out
// of each by the nearest face.
bool sc_find_push_out(const sc_obstacles *obstacles, const sc_box *box, sc_vec *way);

// Tests the ray from `from` to `from + by` against a box (the game's AABB.clip). `*part` is the
// nearest hit so far, as a fraction of the ray, so start it at 1. If the ray enters the box sooner,
// this sets `*part` and `*face` and returns true.
bool sc_ray_enters(sc_box box, sc_vec from, sc_vec by, double *part, sc_direction *face);

// Returns the axis of step 0, 1 or 2 of a move: y first, then the longer of x and z, then the
// other.
static inline int sc_move_axis(sc_vec wanted, int step) {
    if (step == 0)
        return SC_Y;
    bool z_first = fabs(wanted.x) < fabs(wanted.z);
    if (step == 1)
        return z_first ? SC_Z : SC_X;
    return z_first ? SC_X : SC_Z;
}
