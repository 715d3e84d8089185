// The portal forcer: finding the Nether portal that an entity comes out of, or making one.
//
// Unverified: no capture of the game has travel through a portal. This rests on this project's
// tests.
#pragma once

#include "sim/level/level.h"

// The rectangle of portal blocks inside one frame.
typedef struct {
    sc_pos corner;      // the lowest on every axis
    sc_direction right; // along its width: east or south
    int32_t width, height;
} sc_portal;

// Returns the portal that a portal block belongs to.
sc_portal sc_portal_around(sc_level *level, sc_pos block);

// Finds the nearest portal block that is within `reach` blocks along both x and z, and of two that
// are as near, the lower. It looks in every chunk that has been made, loaded or not, and loads
// none. Returns false if there is no such block.
bool sc_find_portal(sc_level *level, sc_pos near, int32_t reach, sc_pos *found);

// Builds a portal of the smallest size at the best place around `near`, or else on a platform in
// the air. Returns false if the dimension is too low for that.
bool sc_make_portal(sc_level *level, sc_pos near, sc_direction right, sc_portal *made);
