// Placing the entities of a build, with all in them that has a direction or a position.
#pragma once

#include "replay/simulation/paste.h"

// Adds an entity and its passengers to the level. `data` is a copy of its NBT, which this changes,
// and `pos` is its position in the build.
void sc_paste_entity(sc_level *level, sc_arena *arena, sc_nbt *data, sc_vec pos,
                     sc_paste_options options);
