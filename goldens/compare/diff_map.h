// The diff map: where a comparison's differences are, for the dashboard to draw. It lists every
// chunk that was compared, and keeps the blocks of both sides for a few of the sections that
// differ.
#pragma once

#include "corpus/digests/digest.h"

// A fact about one chunk: that it was compared, that some of its aspects differ, or that one of its
// sections has differing blocks. A chunk may have several entries.
typedef struct {
    sc_place place;
    uint32_t aspects;                    // Bit N is set if aspect N differs: see comparison.h.
    int32_t section_y, differing_blocks; // Both are 0 unless the entry is for a section.
} sc_diff_map_entry;

// A section whose blocks are kept.
typedef struct {
    sc_diff_map_entry entry;
    int32_t rank; // Among its chunk's sections, from 0 for the one that differs most.
    sc_chunk *expected, *actual; // Each is a chunk that has only a copy of this section.
} sc_diff_map_section;

// Start from {0}, and free it with sc_diff_map_clear.
typedef struct {
    SC_LIST(sc_diff_map_entry) entries;
    SC_LIST(sc_diff_map_section) sections; // The worst so far.
    sc_diff_map_section first; // The section of the first block that differs, which is always kept.
    sc_arena arena;
} sc_diff_map;

// Records that a chunk was compared, and that those aspects differ.
void sc_diff_map_add_chunk(sc_diff_map *diff_map, sc_place place, uint32_t aspects);

// Records that blocks differ in a section. Add the chunk first, and then its sections from the
// bottom up.
void sc_diff_map_add_section(sc_diff_map *diff_map, sc_place place, int32_t y,
                             int32_t differing_blocks);

// Copies the blocks of the sections that were just added for this chunk, if they are among the
// worst so far.
void sc_diff_map_keep_blocks(sc_diff_map *diff_map, const sc_chunk *expected,
                             const sc_chunk *actual);

// Moves everything in `from` to `into`. The result does not depend on which had which chunks.
void sc_diff_map_merge(sc_diff_map *into, sc_diff_map *from);

// Returns a case's "map", as docs/dashboard.md describes it, or NULL if nothing differs.
cJSON *sc_diff_map_json(sc_diff_map *diff_map);

// Frees what the map holds, and leaves it as {0}.
void sc_diff_map_clear(sc_diff_map *diff_map);
