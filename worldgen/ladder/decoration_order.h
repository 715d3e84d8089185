// A sequential feature order (raster, reverse, shuffle or a file): which chunks a job decorates,
// and when each of them may go ahead. The decoration of one chunk is called its turn.
#pragma once

#include "worldgen/ladder/requests.h"

// A turn writes up to one chunk away and reads up to two away. Two turns that are at most this far
// apart can therefore affect each other, and must run in order.
enum { SC_TURN_RADIUS = 3 };

// One chunk's turn.
typedef struct {
    sc_chunk_pos pos;
    // The chunk is in one of the job's areas. These all come before the rings around the areas.
    bool is_requested;
    bool is_done;
    // For a requested chunk, how many turns nearby are still to be taken. At 0 `awaited` it can be
    // finished and given out. `awaited_inside` counts only the requested chunks that write to it.
    int8_t awaited, awaited_inside;
    uint64_t rank; // lower goes first
} sc_turn_entry;

// All the turns of a job.
typedef struct {
    SC_LIST(sc_turn_entry) turns; // in order
    GHashTable *by_position;
    int32_t rings;
    sc_arena arena;
} sc_decoration_order;

// Lists the turns of the areas and of `rings` of chunks around them, which is 0 or 2.
sc_decoration_order sc_decoration_order_make(const sc_feature_order *order, const sc_area *areas,
                                             size_t area_count, int32_t rings);

// Frees what the order holds. It may be all zero.
void sc_decoration_order_clear(sc_decoration_order *decoration_order);

// Returns a chunk's turn, or NULL if the job does not decorate that chunk.
static inline sc_turn_entry *sc_turn_at(const sc_decoration_order *decoration_order,
                                        sc_chunk_pos pos) {
    return g_hash_table_lookup(decoration_order->by_position, &pos);
}

// Returns whether every earlier turn that could affect this one is done.
bool sc_turn_is_due(const sc_decoration_order *decoration_order, const sc_turn_entry *turn);

// Counts the turns, from `first` on, that each lie next to the one before. They could not run in
// parallel, so one worker should take them all.
size_t sc_turns_in_a_row(const sc_decoration_order *decoration_order, size_t first);
