// An index of the scheduled ticks or the block events that are queued at each block of a chunk.
//
// Blocks often ask whether they have a tick queued, and a search of the queue would be slow. For
// each block the index keeps a count, and the XOR of the kinds (block or fluid ids) that are queued
// there. With a count of 0 or 1, which is nearly always, that answers the question exactly. With
// more, the caller must search its queue.
#pragma once

#include "sim/world/chunk.h"

// What is queued at one block.
typedef struct {
    uint16_t count;
    uint16_t kinds_xor; // the XOR of their kinds, which is the kind itself while `count` is 1
} sc_pending_entry;

// This is enough for the tallest dimension, so a section's y may wrap around it.
enum { SC_PENDING_INDEX_SECTIONS = 256 };

// Start from {0}. A section's entries are made when it first has one.
typedef struct {
    sc_pending_entry **sections;
} sc_pending_index;

// The answer of a look-up. SC_PERHAPS means that several things are queued at that block.
typedef enum { SC_ABSENT, SC_PRESENT, SC_PERHAPS } sc_pending_answer;

// Returns whether something of that kind is queued at the block.
static inline sc_pending_answer sc_pending_index_find(const sc_pending_index *index, sc_pos pos,
                                                      uint16_t kind) {
    if (!index->sections)
        return SC_ABSENT;
    const sc_pending_entry *section = index->sections[pos.y >> 4 & (SC_PENDING_INDEX_SECTIONS - 1)];
    if (!section)
        return SC_ABSENT;
    sc_pending_entry entry = section[sc_block_index(pos.x, pos.y, pos.z)];
    if (entry.count > 1)
        return SC_PERHAPS;
    return entry.count && entry.kinds_xor == kind ? SC_PRESENT : SC_ABSENT;
}

// Counts one thing in, if `change` is 1, or out again, if it is -1.
static inline void sc_pending_index_count(sc_pending_index *index, sc_pos pos, uint16_t kind,
                                          int change) {
    if (!index->sections)
        index->sections = g_new0(sc_pending_entry *, SC_PENDING_INDEX_SECTIONS);
    sc_pending_entry **section = &index->sections[pos.y >> 4 & (SC_PENDING_INDEX_SECTIONS - 1)];
    if (!*section)
        *section = g_new0(sc_pending_entry, SC_SECTION_BLOCKS);
    sc_pending_entry *entry = &(*section)[sc_block_index(pos.x, pos.y, pos.z)];
    entry->count += change;
    entry->kinds_xor ^= kind;
}

// Frees the index, and leaves it empty.
static inline void sc_pending_index_clear(sc_pending_index *index) {
    for (int i = 0; index->sections && i < SC_PENDING_INDEX_SECTIONS; i++)
        g_free(index->sections[i]);
    g_free(g_steal_pointer(&index->sections));
}
