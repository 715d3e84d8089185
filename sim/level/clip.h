// Clipping a ray against the blocks and fluids of a level (the game's Level.clip).
#pragma once

#include "sim/level/entities.h"

// The fluids that stop a ray.
typedef enum {
    SC_CLIP_NO_FLUID,
    SC_CLIP_SOURCES,
    SC_CLIP_ANY_FLUID,
    SC_CLIP_WATER
} sc_clipped_fluids;

// A ray, and what stops it (the game's ClipContext).
typedef struct {
    sc_vec from, to;
    bool uses_outlines; // it hits what a click can hit, and not collision shapes
    bool is_sight;      // it passes through glass, panes and bars (the visual shape)
    sc_clipped_fluids fluids;
    const sc_entity *entity; // for the shapes that depend on who asks, or NULL
    // Unless this is NULL, the ray ends in the first of these blocks, whatever its shape, and the
    // result has only `is_hit` and `pos` (the game's isBlockInLine).
    const sc_block_set *blocks;
} sc_ray;

// Where a ray ends (the game's BlockHitResult). If it hits nothing, that is its own end.
typedef struct {
    bool is_hit;
    bool is_inside; // it started inside the shape
    sc_vec point;
    sc_pos pos;
    sc_direction face;
} sc_block_hit;

// Returns the first block in a ray's way. It loads the chunks that the ray crosses, so the caller
// must keep it short. It may overwrite `level->obstacles`.
sc_block_hit sc_clip(sc_level *level, sc_ray ray);

// Returns the direction that is nearest to a vector, or north for none (getApproximateNearest).
sc_direction sc_nearest_direction(sc_vec way);

// Returns the unit vector of a rotation in degrees (the game's calculateViewVector).
static inline sc_vec sc_view_vector(float yaw, float pitch) {
    float down = pitch * SC_RADIANS_PER_DEGREE, left = -yaw * SC_RADIANS_PER_DEGREE;
    return sc_vec_of(sc_sin(left) * sc_cos(down), -sc_sin(down), sc_cos(left) * sc_cos(down));
}
