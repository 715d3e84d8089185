// Deciding whether what a run reads in the fitted order is what it read when the save was made. A
// read is in doubt if another order, or a chunk that the save lacks, could have changed it.
#pragma once

#include "goldens/saves/judging/audit.h"

// The run that is reading.
typedef struct {
    const sc_audit_basis *basis;
    const sc_worldgen_level *level; // its blocks, as they are at that moment
    int cell;                       // whose turn it is
    // It did not do the same in every simulated order.
    bool varies;
    const sc_audit *so_far; // what the earlier runs of its turn have shown
    sc_pos_set written;     // where it has written itself
} sc_reading_run;

// Tells whether a difference may be the work of decoration, since no other judge has answered it.
static inline bool sc_is_of_decoration(const sc_block_difference *difference) {
    return difference->answer == SC_UNANSWERED ||
           (difference->answer == SC_UNDECIDED && !difference->cause);
}

// Tells whether the run could have found another state than `state` at a position.
bool sc_block_is_in_doubt(const sc_reading_run *reader, sc_pos pos, sc_state state);

// Tells whether it could have found another height than that of `first_free` in that column.
bool sc_height_is_in_doubt(const sc_reading_run *reader, sc_heightmap_kind kind, sc_pos first_free);

// Tells whether it could have had another answer to whether the ground comes up to a position.
bool sc_ground_is_in_doubt(const sc_reading_run *reader, sc_pos pos);

// Tells whether a biome filter could have another answer at another height of that column.
bool sc_biome_depends_on_height(const sc_reading_run *reader, sc_pos first_free);
