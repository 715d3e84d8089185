// How well two sets of chunks agree in the kinds of block that features place. Over all blocks,
// stone and air would hide a forest that is entirely wrong.
#pragma once

#include "goldens/report.h"
#include "sim/data/rule_tags.h"
#include "sim/world/chunk.h"

// There is room for this many kinds.
enum { SC_MOST_BLOCK_KINDS = 32 };

// The kinds that are counted apart: logs, leaves, plants and each ore. Kind 0 is everything else.
typedef struct {
    uint8_t of_block[SC_BLOCK_COUNT];
    const char *names[SC_MOST_BLOCK_KINDS];
    int count;
} sc_block_kinds;

// Gives every block its kind.
void sc_block_kinds_make(sc_block_kinds *kinds, const sc_rule_tags *tags);

// The counts over any number of pairs of chunks. Start from {0}.
typedef struct {
    // A position is compared if either side has that kind there, and differs if the other side has
    // another block. A change of properties alone does not count.
    sc_tally by_kind[SC_MOST_BLOCK_KINDS];
    int64_t differing_states; // of any kind, with properties
} sc_agreement;

// Adds a pair of chunks, which must have the same height.
void sc_agreement_add(sc_agreement *agreement, const sc_block_kinds *kinds, const sc_chunk *a,
                      const sc_chunk *b);
