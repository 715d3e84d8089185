// Chunk ticks: precipitation and random ticks, in every chunk that is entity ticking by its
// simulation level. They need no player.
//
// Unverified: recordings check the ticks of one chunk, but not the order of the chunks.
#pragma once

#include "sim/level/level.h"

// Gives each such chunk its precipitation and its random ticks for this game tick.
void sc_tick_chunks(sc_level *level);

// Does that for one chunk. `speed` is the random tick speed: the number of tries for precipitation,
// and of blocks picked in each section.
void sc_tick_chunk(sc_level *level, const sc_live_chunk *live, int32_t speed);

// Picks a block of the section that starts at y = `bottom` (the game's getBlockRandomPos). It draws
// from a generator that the game keeps for this alone.
sc_pos sc_random_tick_pos(sc_level *level, sc_chunk_pos chunk, int32_t bottom);
