// The world spawn that the game chooses when it creates a world (setInitialSpawn).
#pragma once

#include "worldgen/ladder/generator.h"

// Returns the chunk whose climate best suits the noise settings' spawn_target, or (0, 0) if they
// have none. The search for the spawn starts there.
sc_chunk_pos sc_find_dimension_origin(const sc_generator *generator);

// Finds the spawn of the generator's world, which generates some chunks of its overworld. A treetop
// counts as ground, so they are decorated in the order of a new world in the game.
bool sc_find_world_spawn(const sc_generator *generator, int32_t threads, sc_pos *spawn,
                         sc_error *error);
