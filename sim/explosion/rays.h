// The explosion rays, which decide the blocks that an explosion breaks. This file knows nothing of
// levels.
#pragma once

#include "sim/base/geometry.h"
#include "sim/base/list.h"

// There is a ray for each cell on the surface of a 16 by 16 by 16 cube. The limit on the radius is
// simctl's own.
enum { SC_EXPLOSION_RAYS = 1352, SC_MAX_EXPLOSION_RADIUS = 128 };

// What `resistance` returns for air, which weakens a ray less than a block of resistance 0 does,
// and for a position outside the world, which ends the ray.
#define SC_OPEN_AIR (-1.0F)
#define SC_OUTSIDE_THE_WORLD (-2.0F)

// An explosion, and how its rays see the world.
typedef struct {
    sc_vec center;
    float radius;
    float (*draw)(void *context);                   // a random number from 0 to 1, for each ray
    float (*resistance)(void *context, sc_pos pos); // asked at most once for each block
    void *context;
} sc_explosion_rays;

// Fills in the step of each of the SC_EXPLOSION_RAYS rays, in the game's order.
void sc_ray_steps(sc_vec *steps);

// Returns the blocks that the rays reach, air included, in the order of the Java hash set in which
// the game gathers them. The caller owns the list.
sc_positions sc_cast_rays(const sc_explosion_rays *rays, const sc_vec *steps);
