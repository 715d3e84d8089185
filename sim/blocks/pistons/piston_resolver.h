// The piston structure resolver: which blocks a piston would move or break, and in what order.
#pragma once

#include "sim/blocks/families.h"

// The push limit: the most blocks that one piston can move.
enum { SC_PUSH_LIMIT = 12 };

// The positions of the blocks that a piston moves and of those that it breaks, in the order in
// which they were found. The piston works through each list from its end.
typedef struct {
    sc_pos moved[SC_PUSH_LIMIT], broken[SC_PUSH_LIMIT * SC_DIRECTIONS + 1];
    int moved_count, broken_count;
} sc_piston_structure;

// Fills in the structure for an extension or a sticky retraction, and changes nothing in the level.
// Returns false if an immovable block or the push limit prevents the move.
bool sc_resolve_piston_structure(sc_level *level, sc_pos piston, sc_direction facing,
                                 bool is_extending, sc_piston_structure *structure);

// Returns whether a sticky piston, slime or honey can pull the block in that direction. Blocks that
// break when pushed, and glazed terracotta, are left behind.
bool sc_can_be_pulled(const sc_level *level, sc_pos pos, sc_state state, sc_direction direction);
