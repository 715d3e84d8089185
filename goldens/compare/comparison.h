// The running totals of a comparison of chunks. Each thread keeps its own, and they are merged.
#pragma once

#include "corpus/digests/digest.h"
#include "goldens/compare/diff_map.h"
#include "goldens/report.h"

// Besides their layers, chunks are compared for being there, for their status, and for having each
// layer that the expected one has.
enum { SC_ASPECT_PRESENCE = SC_LAYERS, SC_ASPECT_STATUS, SC_ASPECT_MISSING_LAYER, SC_ASPECTS };

// Start from {0}. Chunks must be compared in rising order.
typedef struct {
    sc_tally tallies[SC_ASPECTS];
    sc_difference first[SC_ASPECTS]; // with no subject until there is one
    GHashTable *pairs;               // of blocks
    sc_diff_map diff_map;
    sc_arena arena;
} sc_comparison;

const char *sc_aspect_name(int aspect);

// Counts one thing that differs. True if it is the aspect's first, which the caller must describe.
static inline bool sc_count_difference(sc_comparison *comparison, int aspect) {
    return comparison->tallies[aspect].differ++ == 0;
}

// The subject defaults to the aspect's name.
void sc_describe_first(sc_comparison *comparison, int aspect, sc_difference difference);
void sc_count_pair(sc_comparison *comparison, const char *expected, const char *actual,
                   int64_t count);

// Clears `from`.
void sc_comparison_merge(sc_comparison *into, sc_comparison *from);

// Moves the findings to the case, blocks first. With `of_digests`, the units are digests.
void sc_comparison_finish(sc_comparison *comparison, bool of_digests, sc_case *judged);
