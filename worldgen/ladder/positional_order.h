// The positional order: one sequence for all the chunks of a world, in which a chunk's turn to be
// decorated follows from its position alone.
//
// In the game, features write across chunk borders and see what was written before, so a finished
// chunk depends on the order in which the players happened to load its neighbours. Fixing one order
// for the whole world makes a chunk a function of the seed and its position, and still one that the
// game could have made. A raster would not do, because each chunk would depend on the one before
// it, all the way to the edge of the world. Here the chain of needs is short.
//
// Chunks fall into nine classes by x and z modulo 3, so two of one class never write to the same
// chunk. The classes go in the order of a snake, with x across and z down:
//
//     0 1 2
//     5 4 3
//     6 7 8
//
// A chunk needs the earlier ones within two chunks of it, those need their own, and so on. No order
// of the nine classes needs fewer than this one.
//
// Two chunks of one class can still affect each other, if one reads what the other wrote. So each
// class is divided in four again, by x and z modulo 6, and no chain of needs can run across the
// world.
//
// The order is part of simctl's documented output: any change to it changes the default digests.
#pragma once

#include "sim/base/java.h"
#include "sim/base/position.h"

// A chunk's writers are the chunks whose features can write to it: itself and its eight neighbours.
enum { SC_WRITERS = 9 };

// Two turns that are this close can write to the same chunk.
enum { SC_SHARING_RADIUS = 2 };

// Returns the chunk's place in the order, from 0 to 35: four times its class, plus its quarter of
// the class. Chunks with the same number are at least six apart.
static inline int32_t sc_positional_turn(sc_chunk_pos pos) {
    int32_t x = sc_floor_mod(pos.x, 6), z = sc_floor_mod(pos.z, 6);
    int32_t row = z % 3, column = row == 1 ? 2 - x % 3 : x % 3;
    return (row * 3 + column) * 4 + z / 3 * 2 + x / 3;
}

// Compares two chunks by turn and then by position. The result is negative if `a` is decorated
// first.
static inline int sc_positional_compare(sc_chunk_pos a, sc_chunk_pos b) {
    int32_t lead = sc_positional_turn(a) - sc_positional_turn(b);
    return lead != 0 ? lead : sc_chunk_pos_compare(a, b);
}

// Returns the writer of the chunk at `pos` that comes `index`th, from 0. The 3 by 3 chunks hold one
// of each class, so that is the one whose class is `index`.
static inline sc_chunk_pos sc_positional_writer(sc_chunk_pos pos, int32_t index) {
    int32_t row = index / 3, column = row == 1 ? 2 - index % 3 : index % 3;
    return (sc_chunk_pos){pos.x - 1 + sc_floor_mod(column - (pos.x - 1), 3),
                          pos.z - 1 + sc_floor_mod(row - (pos.z - 1), 3)};
}

// Counts the writers of the chunk at `pos` that are decorated before the chunk at `turn`.
static inline int32_t sc_positional_writers_before(sc_chunk_pos pos, sc_chunk_pos turn) {
    int32_t count = 0;
    while (count < SC_WRITERS && sc_positional_compare(sc_positional_writer(pos, count), turn) < 0)
        count++;
    return count;
}
