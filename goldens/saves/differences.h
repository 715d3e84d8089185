// The blocks in which a tile's generated chunks differ from the saved ones, each with its answer.
//
// The differences are listed once. Each judge then goes over those that have no answer yet, and
// answers the ones that it can account for. Whatever is left at the end is wrong.
#pragma once

#include "goldens/saves/block_index.h"
#include "goldens/saves/tile.h"

// Lists the differences of every cell that has a generated chunk and can be compared.
void sc_list_differences(sc_tile *tile);

// Returns the difference at a block index of a chunk, or NULL if the two sides agree there.
sc_block_difference *sc_find_difference(const sc_tile_chunk *chunk, uint32_t at);

// Does the same for a position. It is also NULL outside the tile and outside the world.
sc_block_difference *sc_find_difference_at(const sc_tile *tile, sc_pos pos);

// Gives a difference its answer. `cause` appears in reports, and must last as long as the program.
static inline void sc_answer_difference(sc_block_difference *difference, sc_answer answer,
                                        const char *cause) {
    difference->answer = answer;
    difference->cause = cause;
}

// Describes a difference for a report. Its text is kept in `arena`.
sc_difference sc_describe_difference(const sc_tile *tile, int cell,
                                     const sc_block_difference *difference, sc_arena *arena);
