// The bonus chest of a new world, which stands on the surface somewhere in the spawn's chunk.
//
// The game places it once that chunk is full, with the running level's random source. So the seed
// gives its chunk, but neither its column nor its loot seed.
//
// Unverified: no capture has a bonus chest.
#pragma once

#include "worldgen/ladder/generator.h"

#define SC_BONUS_CHEST_LOOT "minecraft:chests/spawn_bonus_chest"

// Finds the world spawn, and makes the generator's jobs put a bonus chest in its chunk if they go
// as far as `full`. That lasts until the seed is changed. Only the overworld can have one.
bool sc_enable_bonus_chest(sc_generator *generator, int32_t threads, sc_error *error);

// Puts the chest at a position in the middle one of 3 by 3 chunks, which count with x outer, and a
// torch on each side where one can stand. A torch's chunk must not be NULL. The chunks must have
// been merged, and their light is left alone.
void sc_put_bonus_chest(sc_chunk *const *around, sc_pos pos, int64_t loot_seed);

// Chooses a column and a loot seed from the world's seed, and puts the chest there. The column is
// never at the chunk's edge, so that no torch falls in another chunk.
void sc_add_bonus_chest(sc_chunk *chunk, int64_t world_seed);
