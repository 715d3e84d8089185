// A record of all that one chunk's turn in the positional order did to the 3 by 3 chunks around it.
// From bare terrain and the logs of its writers, a chunk can be rebuilt as it was after any turn.
#pragma once

#include "worldgen/features/worldgen_region.h"
#include "worldgen/structures/structures.h"

// The two _WG heightmaps are left out, since features never change them.
enum { SC_LOGGED_HEIGHTMAPS = 4 };

// The log of one turn. It never changes once it is made, so threads may share it.
typedef struct {
    sc_chunk_pos centre;
    sc_edits parts[SC_PATCH_PARTS]; // for each of the 3 by 3 chunks, x fastest
    // The heightmaps as the turn left them. They cannot be worked out from the blocks, because ores
    // are placed without updating them, as in the game.
    int16_t heights[SC_PATCH_PARTS][SC_LOGGED_HEIGHTMAPS][SC_COLUMNS];
    // The structure pieces that reach the centre chunk, as the turn left them.
    sc_settled_pieces *settled;
} sc_turn_log;

// Closes a region that was opened as SC_WRITE_LOGGED, and returns its log. The log takes over
// `settled`.
sc_turn_log *sc_turn_log_of(sc_worldgen_region *region, sc_settled_pieces *settled);

// Frees a log, which may be NULL.
void sc_turn_log_free(sc_turn_log *log);

// Gives one of the nine chunks the blocks and heightmaps that the turn left there. Here and
// below, a NULL log stands for a turn whose work is in the chunk already.
void sc_turn_log_replay_blocks(const sc_turn_log *log, sc_chunk *chunk);

// Gives one of the nine chunks the turn's scheduled ticks, marks for post-processing, block
// entities and entities. No later turn reads those, so they can wait until the chunk is merged.
void sc_turn_log_replay_lists(const sc_turn_log *log, sc_chunk *chunk);
