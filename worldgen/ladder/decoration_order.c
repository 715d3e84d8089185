#include "worldgen/ladder/decoration_order.h"

#include "sim/base/random.h"

#define UNLISTED (UINT64_C(1) << 63)

static uint64_t raster_rank(sc_chunk_pos pos) {
    return (uint64_t)(pos.x + SC_MAX_STORED_CHUNK) << 32 | (uint32_t)(pos.z + SC_MAX_STORED_CHUNK);
}

// A shuffle ranks each chunk by itself, so it orders any two alike in every area.
static uint64_t rank_of(const sc_feature_order *order, sc_chunk_pos pos) {
    switch (order->kind) {
    case SC_ORDER_REVERSE: return ~raster_rank(pos);
    case SC_ORDER_SHUFFLE:
        return sc_mix_stafford13(raster_rank(pos) +
                                 sc_mix_stafford13((uint64_t)order->seed + SC_GOLDEN_RATIO_64));
    default: return raster_rank(pos) | UNLISTED;
    }
}

static int by_turn(const void *a, const void *b, void *context) {
    const sc_turn_entry *first = a, *second = b;
    return first->is_requested != second->is_requested ? second->is_requested - first->is_requested
                                                       : SC_COMPARE(first->rank, second->rank);
}

static bool is_in_any(const sc_area *areas, size_t count, int32_t margin, sc_chunk_pos pos) {
    for (size_t i = 0; i < count; i++)
        if (sc_area_distance(areas[i], pos) <= margin)
            return true;
    return false;
}

static void index_turns(sc_decoration_order *decoration_order) {
    g_hash_table_remove_all(decoration_order->by_position);
    for (size_t i = 0; i < decoration_order->turns.count; i++)
        g_hash_table_add(decoration_order->by_position, &decoration_order->turns.items[i]);
}

static void count_awaited(const sc_decoration_order *decoration_order, sc_turn_entry *turn) {
    SC_EACH_CHUNK_AROUND (pos, turn->pos, 1) {
        const sc_turn_entry *near = sc_turn_at(decoration_order, pos);
        turn->awaited_inside = (int8_t)(turn->awaited_inside + (near && near->is_requested));
    }
    int32_t side = 2 * decoration_order->rings + 1;
    turn->awaited = (int8_t)(decoration_order->rings ? side * side : turn->awaited_inside);
}

sc_decoration_order sc_decoration_order_make(const sc_feature_order *order, const sc_area *areas,
                                             size_t area_count, int32_t rings) {
    sc_decoration_order made = {.by_position = sc_chunk_table_create(NULL), .rings = rings};
    for (size_t i = 0; i < area_count; i++) {
        for (int32_t x = areas[i].min.x - rings; x <= areas[i].max.x + rings; x++) {
            for (int32_t z = areas[i].min.z - rings; z <= areas[i].max.z + rings; z++) {
                sc_chunk_pos pos = {x, z};
                if (!is_in_any(areas, i, rings, pos))
                    SC_PUSH(made.turns,
                            (sc_turn_entry){.pos = pos,
                                            .is_requested = is_in_any(areas, area_count, 0, pos),
                                            .rank = rank_of(order, pos)});
            }
        }
    }
    index_turns(&made);
    for (size_t i = order->kind == SC_ORDER_LISTED ? order->count : 0; i > 0; i--) {
        sc_turn_entry *listed = sc_turn_at(&made, order->chunks[i - 1]);
        if (listed)
            listed->rank = i;
    }
    SC_SORT(made.turns, by_turn);
    index_turns(&made);
    for (size_t i = 0; i < made.turns.count && made.turns.items[i].is_requested; i++)
        count_awaited(&made, &made.turns.items[i]);
    return made;
}

void sc_decoration_order_clear(sc_decoration_order *decoration_order) {
    g_free(decoration_order->turns.items);
    g_clear_pointer(&decoration_order->by_position, g_hash_table_unref);
}

bool sc_turn_is_due(const sc_decoration_order *decoration_order, const sc_turn_entry *turn) {
    SC_EACH_CHUNK_AROUND (pos, turn->pos, SC_TURN_RADIUS) {
        const sc_turn_entry *near = sc_turn_at(decoration_order, pos);
        if (near && near < turn && !near->is_done)
            return false;
    }
    return true;
}

size_t sc_turns_in_a_row(const sc_decoration_order *decoration_order, size_t first) {
    const sc_turn_entry *turns = decoration_order->turns.items;
    size_t end = first + 1;
    while (end < decoration_order->turns.count && turns[end].pos.x == turns[first].pos.x &&
           ABS(turns[end].pos.z - turns[end - 1].pos.z) == 1)
        end++;
    return end - first;
}
