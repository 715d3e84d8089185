// The order in which a small java.util.HashSet or HashMap gives back block positions.
//
// Java iterates bucket by bucket, and within a bucket in order of insertion. A position's bucket
// comes from its hash code, so the order depends on where in the world the positions are. This is
// what makes the updates of redstone wire and pistons locational. For larger sets see pos_set.h.
#pragma once

#include "sim/base/position.h"

// A set of up to this many keeps its first 16 buckets, unless one of them overflows.
enum { SC_SMALL_SET = 12 };

// Returns the hash code that the game gives a position.
static inline uint32_t sc_pos_hash_code(sc_pos pos) {
    return ((uint32_t)pos.y + (uint32_t)pos.z * 31) * 31 + (uint32_t)pos.x;
}

// Fills `order` with the indices of the positions, in Java's order of iteration. The positions must
// be distinct, at most SC_SMALL_SET, and listed in the order in which they were added.
static inline void sc_hash_set_order(const sc_pos *positions, int count, uint8_t *order) {
    // A ninth entry in one bucket makes Java double a table this small, to 32 buckets.
    enum { CROWDED = 9 };
    uint32_t hashes[SC_SMALL_SET], mask = 15;
    uint8_t sizes[16] = {0};
    for (int i = 0; i < count; i++) {
        uint32_t hash = sc_pos_hash_code(positions[i]);
        hashes[i] = hash ^ hash >> 16;
        if (++sizes[hashes[i] & 15] == CROWDED)
            mask = 31;
    }
    for (int i = 0; i < count; i++) {
        // An insertion sort by bucket is stable, so each bucket keeps the order of insertion.
        int at = i;
        for (; at > 0 && (hashes[order[at - 1]] & mask) > (hashes[i] & mask); at--)
            order[at] = order[at - 1];
        order[at] = (uint8_t)i;
    }
}
