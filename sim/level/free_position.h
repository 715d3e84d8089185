// Freeing an entity that has come to overlap a block.
#pragma once

#include "sim/level/entities.h"

// Moves the entity to the nearest place where it overlaps no block, if its centre can reach one
// within a cube of that size (the game's findFreePosition). It overwrites `level->obstacles`.
void sc_move_to_free_position(sc_entity *entity, double size);

// Moves an entity that has just grown from nothing, with its feet where that point was, to where it
// fits around the point (the game's fudgePositionAfterSizeChange). Returns false if it fits nowhere.
bool sc_make_room_to_hatch(sc_entity *entity);
