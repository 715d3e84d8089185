// Reading the blocks of a chunk from before 1.18, whose sections have a "Palette" and
// "BlockStates", and the steps that depend on them.
#pragma once

#include "sim/data/upgrades/chunks/packed_arrays.h"

// Returns how many bits an index into a section's palette takes.
int sc_block_index_bits(const sc_nbt *palette);

// Each of these steps takes the compound "Level".

// Gives the block entity of each trapped chest a type of its own.
void sc_split_trapped_chests(sc_upgrade *upgrade, sc_nbt *level);

// Gives the ticks of an unfinished chunk, which were only positions, the form of any others.
void sc_name_unfinished_ticks(sc_upgrade *upgrade, sc_nbt *level);

// Raises the status of a chunk that has more blocks than its status says, as one from before 1.13
// may.
void sc_fit_status_to_blocks(sc_upgrade *upgrade, sc_nbt *level);

// Marks a chunk with a floor of bedrock at y = 0 as having still to get its terrain below that.
void sc_mark_for_deepening(sc_upgrade *upgrade, sc_nbt *level);
