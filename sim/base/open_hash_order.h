// The order in which a small hash map of the library fastutil gives back block positions.
//
// Such a map keeps its keys in one array. A key goes in the first free slot from the one that its
// hash names, and the map is read from the last slot down.
#pragma once

#include "sim/base/hash_order.h"

// A new map has SC_OPEN_HASH_SLOTS slots, and doubles them when it is more than three quarters
// full.
enum { SC_OPEN_HASH_SLOTS = 32, SC_OPEN_HASH_FULL = SC_OPEN_HASH_SLOTS * 3 / 4 };

// Adds the positions with the indices in `order` to a table of that size, and then rewrites `order`
// with the table's order of iteration.
static inline void sc_open_hash_pass(const sc_pos *positions, int count, uint8_t *order,
                                     uint32_t size) {
    uint8_t slots[2 * SC_OPEN_HASH_SLOTS] = {0};
    for (int i = 0; i < count; i++) {
        uint32_t hash = sc_pos_hash_code(positions[order[i]]) * 0x9E3779B9U,
                 slot = hash ^ hash >> 16;
        while (slots[slot % size])
            slot++;
        slots[slot % size] = (uint8_t)(order[i] + 1);
    }
    for (uint32_t slot = size; slot-- > 0;)
        if (slots[slot])
            *order++ = (uint8_t)(slots[slot] - 1);
}

// Fills `order` with the indices of the positions, in the map's order of iteration. The positions
// must be distinct, at most twice SC_OPEN_HASH_FULL, and listed in the order in which they were
// added.
static inline void sc_open_hash_order(const sc_pos *positions, int count, uint8_t *order) {
    for (int i = 0; i < count; i++)
        order[i] = (uint8_t)i;
    bool grows = count > SC_OPEN_HASH_FULL;
    sc_open_hash_pass(positions, grows ? SC_OPEN_HASH_FULL + 1 : count, order, SC_OPEN_HASH_SLOTS);
    if (grows)
        sc_open_hash_pass(positions, count, order, 2 * SC_OPEN_HASH_SLOTS);
}
