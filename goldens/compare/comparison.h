// The running totals of a comparison of chunks. Each thread keeps its own, and they are merged at
// the end in a way that does not depend on which thread had which chunk.
#pragma once

#include "corpus/digests/digest.h"
#include "goldens/compare/diff_map.h"
#include "goldens/report.h"

// An aspect is one respect in which chunks are compared. Each sc_layer is an aspect, and these
// follow on from them: whether both sides have the chunk, its status, and whether one side lacks a
// layer that it should have.
enum { SC_ASPECT_PRESENCE = SC_LAYERS, SC_ASPECT_STATUS, SC_ASPECT_MISSING_LAYER, SC_ASPECTS };

// Start from {0}. Chunks must be compared in the order of sc_place_compare, so that the first
// difference found is the first in that order.
typedef struct {
    sc_tally tallies[SC_ASPECTS];
    sc_difference first[SC_ASPECTS]; // Its subject is NULL until that aspect has a difference.
    GHashTable *pairs; // A set of sc_pair: how often each block state was found for each other.
    sc_diff_map diff_map;
    sc_arena arena;
} sc_comparison;

// Returns an aspect's name, as reports give it.
const char *sc_aspect_name(int aspect);

// Counts one thing that differs. Returns true if it is the aspect's first, which the caller must
// then pass to sc_describe_first.
static inline bool sc_count_difference(sc_comparison *comparison, int aspect) {
    return comparison->tallies[aspect].differ++ == 0;
}

// Records an aspect's first difference, and copies its subject and its two values. If the subject
// is NULL, it is the aspect's name.
void sc_describe_first(sc_comparison *comparison, int aspect, sc_difference difference);

// Counts blocks that were expected to be in one state and are in another.
void sc_count_pair(sc_comparison *comparison, const char *expected, const char *actual,
                   int64_t count);

// Frees what a comparison holds, and leaves it empty.
void sc_comparison_clear(sc_comparison *comparison);

// Adds everything in `from` to `into`, and frees what `from` holds.
void sc_comparison_merge(sc_comparison *into, sc_comparison *from);

// Moves the counts, first differences, commonest pairs and diff map to the case, with blocks first,
// and frees the comparison. `of_digests` says that digests were counted, and not cells or items.
void sc_comparison_finish(sc_comparison *comparison, bool of_digests, sc_case *judged);
