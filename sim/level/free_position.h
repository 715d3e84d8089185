// Freeing an entity that has come to overlap a block.
#pragma once

#include "sim/level/entities.h"

// Moves the entity to the nearest place where it overlaps no block, if its centre can reach one
// within a cube of that size (the game's findFreePosition). It overwrites `level->obstacles`.
void sc_move_to_free_position(sc_entity *entity, double size);
