// Finding the Nether portal that an entity comes out of, or making one.
#pragma once

#include "sim/level/level.h"

// The portal blocks of one portal.
typedef struct {
    sc_pos corner;      // the lowest on every axis
    sc_direction right; // east or south
    int32_t width, height;
} sc_portal;

sc_portal sc_portal_around(sc_level *level, sc_pos block);

// The nearest portal block within that many blocks along x and z, in any chunk that exists.
bool sc_find_portal(sc_level *level, sc_pos near, int32_t reach, sc_pos *found);

// False if the dimension is too low for one.
bool sc_make_portal(sc_level *level, sc_pos near, sc_direction right, sc_portal *made);
