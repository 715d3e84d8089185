// A sequential feature order: which chunks are decorated, and when each may be.
#pragma once

#include "worldgen/ladder/requests.h"

// A chunk writes one chunk away and reads two away, so any nearer than this must take turns.
enum { SC_TURN_RADIUS = 3 };

typedef struct {
    sc_chunk_pos pos;
    bool is_requested; // one of the areas' own, which all come before the rings around them
    bool is_done;
    // For a requested chunk: turns that it waits for in all, and within the areas.
    int8_t awaited, awaited_inside;
    uint64_t rank;
} sc_turn_entry;

typedef struct {
    SC_LIST(sc_turn_entry) turns; // in order
    GHashTable *by_position;
    int32_t rings;
} sc_decoration_order;

// With `rings` of chunks around the areas: 0 or 2.
sc_decoration_order sc_decoration_order_make(const sc_feature_order *order, const sc_area *areas,
                                             size_t area_count, int32_t rings);
void sc_decoration_order_clear(sc_decoration_order *decoration_order);

// NULL if that chunk is not decorated.
static inline sc_turn_entry *sc_turn_at(const sc_decoration_order *decoration_order,
                                        sc_chunk_pos pos) {
    return g_hash_table_lookup(decoration_order->by_position, &pos);
}

// Whether every earlier turn that could touch this one is done.
bool sc_turn_is_due(const sc_decoration_order *decoration_order, const sc_turn_entry *turn);

// How many turns in a row, from `first`, are neighbours. One worker should take them all.
size_t sc_turns_in_a_row(const sc_decoration_order *decoration_order, size_t first);
