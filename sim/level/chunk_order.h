// The order in which the game visits chunks in a tick. Random draws depend on it.
//
// The game keeps the chunks that tickets or players reach in a hash table with open addressing
// (fastutil's Long2ByteOpenHashMap), and walks through that from its last slot to its first. Where
// two chunks want one slot, the order in which they came decides. simctl fills the table afresh
// from the tickets that there are, so it can differ from a game in which tickets have also gone.
#pragma once

#include "sim/level/level.h"

// A chunk in the table, with its ticket level or its distance from a player.
typedef struct {
    sc_chunk_pos pos;
    int32_t level;
    bool is_used;
} sc_chunk_slot;

// Such a table. Start from {0}.
typedef struct {
    sc_chunk_slot *slots; // one more than `size`: the last is for the chunk (0, 0) alone
    uint32_t size, count;
} sc_chunk_order;

// Gives a chunk a level, and each ring around it one more, up to `highest`. A chunk that has a
// lower level keeps it.
void sc_spread_level(sc_chunk_order *order, sc_chunk_pos centre, int32_t level, int32_t highest);

// Returns whether the table has that chunk.
bool sc_chunk_order_has(const sc_chunk_order *order, sc_chunk_pos pos);

// Visits the table's chunks in the game's order.
#define SC_EACH_ORDERED_CHUNK(slot, order)                                                         \
    for (const sc_chunk_slot *slot = (order).slots ? (order).slots + (order).size + 1 : NULL;      \
         (slot) != (order).slots;)                                                                 \
        if ((--(slot))->is_used)

// Frees the table.
static inline void sc_chunk_order_clear(sc_chunk_order *order) {
    g_free(order->slots);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sc_chunk_order, sc_chunk_order_clear)
