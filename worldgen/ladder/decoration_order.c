// A sequential order is built by giving each chunk a rank and sorting by it. The chunks of the
// requested areas all come first, and then those of the rings around them.
#include "worldgen/ladder/decoration_order.h"

#include "sim/base/random.h"

// Set in a rank so that the chunks which an order file leaves out follow those that it lists, whose
// rank is their place in the file.
#define UNLISTED (UINT64_C(1) << 63)

// Sorts by x and then z. The offset makes both coordinates positive.
static uint64_t raster_rank(sc_chunk_pos pos) {
    return (uint64_t)(pos.x + SC_MAX_STORED_CHUNK) << 32 | (uint32_t)(pos.z + SC_MAX_STORED_CHUNK);
}

// A shuffle hashes each chunk's position by itself, so any two chunks come in the same order
// whatever the area.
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
    if (first->is_requested != second->is_requested)
        return first->is_requested ? -1 : 1;
    return SC_COMPARE(first->rank, second->rank);
}

static bool is_in_any(const sc_area *areas, size_t count, int32_t margin, sc_chunk_pos pos) {
    for (size_t i = 0; i < count; i++)
        if (sc_area_distance(areas[i], pos) <= margin)
            return true;
    return false;
}

// The table points into the list, so it has to be filled again whenever the entries move.
static void index_turns(sc_decoration_order *decoration_order) {
    g_hash_table_remove_all(decoration_order->by_position);
    for (size_t i = 0; i < decoration_order->turns.count; i++)
        g_hash_table_add(decoration_order->by_position, &decoration_order->turns.items[i]);
}

static void count_awaited(const sc_decoration_order *decoration_order, sc_turn_entry *turn) {
    SC_EACH_CHUNK_AROUND (pos, turn->pos, 1) {
        const sc_turn_entry *near = sc_turn_at(decoration_order, pos);
        if (near && near->is_requested)
            turn->awaited_inside++;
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
                // The rings of two areas may overlap, and a chunk gets only one turn.
                if (!is_in_any(areas, i, rings, pos))
                    SC_PUSH_IN(&made.arena, made.turns,
                               (sc_turn_entry){.pos = pos,
                                               .is_requested = is_in_any(areas, area_count, 0, pos),
                                               .rank = rank_of(order, pos)});
            }
        }
    }
    index_turns(&made);
    // Going backward lets the first mention of a chunk that is listed twice decide.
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
    sc_arena_free(&decoration_order->arena);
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
