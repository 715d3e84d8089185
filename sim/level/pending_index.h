// What is queued at each block of a chunk, so that asking takes no search.
#pragma once

#include "sim/world/chunk.h"

// While `count` is 1, `mixed` is that one's kind.
typedef struct {
    uint16_t count, mixed;
} sc_pending_entry;

enum { SC_PENDING_INDEX_SECTIONS = 256 };

// Start from {0}. A section's entries are made when it first has one.
typedef struct {
    sc_pending_entry **sections;
} sc_pending_index;

typedef enum { SC_ABSENT, SC_PRESENT, SC_PERHAPS } sc_presence;

static inline sc_presence sc_pending_index_find(const sc_pending_index *pending_index, sc_pos pos,
                                                uint16_t kind) {
    const sc_pending_entry *section =
        pending_index->sections
            ? pending_index->sections[pos.y >> 4 & (SC_PENDING_INDEX_SECTIONS - 1)]
            : NULL;
    sc_pending_entry entry =
        section ? section[sc_block_index(pos.x, pos.y, pos.z)] : (sc_pending_entry){0};
    return entry.count > 1                      ? SC_PERHAPS
           : entry.count && entry.mixed == kind ? SC_PRESENT
                                                : SC_ABSENT;
}

// `change` is 1 to add one, and -1 to take it out again.
static inline void sc_pending_index_count(sc_pending_index *pending_index, sc_pos pos,
                                          uint16_t kind, int change) {
    if (!pending_index->sections)
        pending_index->sections = g_new0(sc_pending_entry *, SC_PENDING_INDEX_SECTIONS);
    sc_pending_entry **section =
        &pending_index->sections[pos.y >> 4 & (SC_PENDING_INDEX_SECTIONS - 1)];
    if (!*section)
        *section = g_new0(sc_pending_entry, SC_SECTION_BLOCKS);
    sc_pending_entry *entry = &(*section)[sc_block_index(pos.x, pos.y, pos.z)];
    entry->count += change;
    entry->mixed ^= kind;
}

static inline void sc_pending_index_clear(sc_pending_index *pending_index) {
    for (int i = 0; pending_index->sections && i < SC_PENDING_INDEX_SECTIONS; i++)
        g_free(pending_index->sections[i]);
    g_free(g_steal_pointer(&pending_index->sections));
}
