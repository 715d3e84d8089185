#include "sim/level/chunk_order.h"

enum { FIRST_SIZE = 32 };

// Returns the chunk's slot, or the free one that it would get.
static sc_chunk_slot *slot_for(const sc_chunk_order *order, sc_chunk_pos pos) {
    uint64_t key = (uint32_t)pos.x | (uint64_t)(uint32_t)pos.z << 32;
    if (key == 0)
        return &order->slots[order->size];
    uint64_t hash = key * SC_GOLDEN_RATIO_64;
    hash ^= hash >> 32;
    hash ^= hash >> 16;
    for (;; hash++) {
        sc_chunk_slot *slot = &order->slots[hash & (order->size - 1)];
        if (!slot->is_used || sc_chunk_pos_equal(slot->pos, pos))
            return slot;
    }
}

static void grow(sc_chunk_order *order) {
    g_auto(sc_chunk_order) old = *order;
    order->size = MAX(old.size * 2, FIRST_SIZE);
    order->slots = g_new0(sc_chunk_slot, order->size + 1);
    SC_EACH_ORDERED_CHUNK (slot, old) {
        *slot_for(order, slot->pos) = *slot;
    }
}

// Returns false if the chunk's level is that low already. The table grows once it is more than
// three quarters full.
static bool lower_level(sc_chunk_order *order, sc_chunk_pos pos, int32_t level) {
    sc_chunk_slot *slot = slot_for(order, pos);
    bool is_new = !slot->is_used;
    if (!is_new && slot->level <= level)
        return false;
    *slot = (sc_chunk_slot){pos, level, true};
    if (is_new && order->count++ >= order->size / 4 * 3)
        grow(order);
    return true;
}

// The search is breadth first, and takes the neighbours of a chunk with x outermost.
void sc_spread_level(sc_chunk_order *order, sc_chunk_pos centre, int32_t level, int32_t highest) {
    if (!order->slots)
        grow(order);
    SC_AUTO SC_LIST(sc_chunk_slot) queue = {0};
    if (lower_level(order, centre, level))
        SC_PUSH(queue, (sc_chunk_slot){centre, level, true});
    for (size_t next = 0; next < queue.count && queue.items[next].level < highest; next++) {
        sc_chunk_slot from = queue.items[next];
        for (int i = 0; i < 9; i++) {
            sc_chunk_pos pos = {from.pos.x + i / 3 - 1, from.pos.z + i % 3 - 1};
            if (lower_level(order, pos, from.level + 1))
                SC_PUSH(queue, (sc_chunk_slot){pos, from.level + 1, true});
        }
    }
}

bool sc_chunk_order_has(const sc_chunk_order *order, sc_chunk_pos pos) {
    return order->slots && slot_for(order, pos)->is_used;
}
