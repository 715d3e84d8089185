// Where a comparison's differences lie: every chunk compared, and the blocks of a few sections.
#pragma once

#include "corpus/digests/digest.h"

typedef struct {
    sc_place place;
    uint32_t aspects; // a bit for each that differs
    int32_t section_y, differing_blocks;
} sc_diff_map_chunk;

typedef struct {
    sc_diff_map_chunk mark;
    int32_t rank;                // 0 for the section of its chunk that differs most
    sc_chunk *expected, *actual; // copies of that section alone
} sc_diff_map_section;

// Start from {0}.
typedef struct {
    SC_LIST(sc_diff_map_chunk) marks; // any number for a chunk
    SC_LIST(sc_diff_map_section) plates;
    sc_diff_map_section first; // that of the first block that differs
} sc_diff_map;

// A chunk is added before its sections.
void sc_diff_map_add_chunk(sc_diff_map *diff_map, sc_place place, uint32_t aspects);
void sc_diff_map_add_section(sc_diff_map *diff_map, sc_place place, int32_t y,
                             int32_t differing_blocks);

// Keeps the blocks of the sections that were just added, if they are among the worst so far.
void sc_diff_map_keep_blocks(sc_diff_map *diff_map, const sc_chunk *expected,
                             const sc_chunk *actual);

// Clears `from`. The result does not depend on how the chunks were shared out.
void sc_diff_map_merge(sc_diff_map *into, sc_diff_map *from);

// A case's `map`, as docs/dashboard.md describes it; NULL if nothing differs.
cJSON *sc_diff_map_json(sc_diff_map *diff_map);
void sc_diff_map_clear(sc_diff_map *diff_map);
