// All that one chunk's turn in the positional order did to the 3 by 3 chunks around it. From bare
// terrain and the logs of its writers, a chunk can be put together as it was after any turn.
#pragma once

#include "worldgen/features/worldgen_region.h"
#include "worldgen/structures/structures.h"

// The two _WG heightmaps are left out, since features never change them.
enum { SC_LOGGED_HEIGHTMAPS = 4 };

typedef struct {
    sc_chunk_pos centre;
    sc_edits parts[SC_PATCH_PARTS];
    // They are kept as the turn left them, because ores leave them stale, as in the game.
    int16_t heights[SC_PATCH_PARTS][SC_LOGGED_HEIGHTMAPS][SC_COLUMNS];
    sc_settled *settled; // the pieces of structures that reach the chunk, as the turn left them
} sc_turn_log;

// Closes a draft that was opened as SC_WRITE_LOGGED. The log takes `settled`.
sc_turn_log *sc_turn_log_of(sc_worldgen_region *region, sc_settled *settled);
void sc_turn_log_free(sc_turn_log *log);

// Gives one of the nine chunks the blocks and heightmaps that the turn left there.
void sc_turn_log_replay_blocks(const sc_turn_log *log, sc_chunk *chunk);

// Likewise its ticks, marks, block entities and entities, which no later turn reads.
void sc_turn_log_replay_lists(const sc_turn_log *log, sc_chunk *chunk);
