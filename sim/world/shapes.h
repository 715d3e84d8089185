// Questions about the faces of blocks' collision shapes (the game's VoxelShape).
#pragma once

#include "sim/data/blocks.h"

// A part of a block's face, from 0 to 1 along the face's two axes, which are in x, y, z order.
typedef struct {
    double min[2], max[2];
} sc_rectangle;

// Returns whether the state's collision shape covers all of `wanted` on that face.
bool sc_face_covers(sc_state state, sc_direction face, sc_rectangle wanted);

// Returns whether the shapes of two adjacent blocks together cover the whole face between them.
bool sc_faces_occlude(sc_state state, sc_direction toward, sc_state neighbour);
