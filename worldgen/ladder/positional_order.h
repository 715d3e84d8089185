// The positional order: one sequence for all the chunks of a world, in which a chunk's turn follows
// from its position alone.
//
// Chunks fall into nine classes by x and z modulo 3, so two of one class never write to the same
// chunk. The classes go in the order of a snake:
//
//     0 1 2
//     5 4 3
//     6 7 8
//
// A chunk needs the earlier ones within two chunks of it, those need their own, and so on. No order
// of the nine classes needs fewer than this one.
//
// Two chunks of one class can still meet, if one reads what the other wrote. So each class is
// divided in four again, by x and z modulo 6, and no chain of needs can run across the world.
#pragma once

#include "sim/base/java.h"
#include "sim/base/position.h"

// A chunk is written to by itself and its eight neighbours.
enum { SC_WRITERS = 9 };

// From 0 to 35. Chunks with the same turn are at least six apart.
static inline int32_t sc_positional_turn(sc_chunk_pos pos) {
    int32_t x = sc_floor_mod(pos.x, 6), z = sc_floor_mod(pos.z, 6);
    int32_t row = z % 3, column = row == 1 ? 2 - x % 3 : x % 3;
    return (row * 3 + column) * 4 + z / 3 * 2 + x / 3;
}

// Negative if `a` is decorated first.
static inline int sc_positional_compare(sc_chunk_pos a, sc_chunk_pos b) {
    int32_t lead = sc_positional_turn(a) - sc_positional_turn(b);
    return lead != 0 ? lead : sc_chunk_pos_compare(a, b);
}

// The chunk that is the `index`th to write to the one at `pos`. Each class has one of the nine.
static inline sc_chunk_pos sc_positional_writer(sc_chunk_pos pos, int32_t index) {
    int32_t row = index / 3, column = row == 1 ? 2 - index % 3 : index % 3;
    return (sc_chunk_pos){pos.x - 1 + sc_floor_mod(column - (pos.x - 1), 3),
                          pos.z - 1 + sc_floor_mod(row - (pos.z - 1), 3)};
}

// How many of the writers of the chunk at `pos` are decorated before the chunk at `turn`.
static inline int32_t sc_positional_writers_before(sc_chunk_pos pos, sc_chunk_pos turn) {
    int32_t count = 0;
    while (count < SC_WRITERS && sc_positional_compare(sc_positional_writer(pos, count), turn) < 0)
        count++;
    return count;
}
