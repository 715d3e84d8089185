// Comparing what simctl's upgrade made of an entity or a block entity with what the game made.
#pragma once

#include "goldens/captures/upgrades/masks.h"
#include "goldens/report.h"

// How many tags were masked for one reason.
typedef struct {
    const char *reason;
    int64_t count;
} sc_masked_tags;

// The comparisons of one case. Set the first two fields and the unit of `tags`.
typedef struct {
    sc_case *judged;
    const sc_upgrade_masks *masks;
    sc_tally tags; // a tag that only one side has counts once, whatever it holds
    SC_LIST(sc_masked_tags) masked;
} sc_tag_comparison;

// Compares one pair, and adds its differences to the case. `place` says where the pair is.
void sc_compare_upgraded_tags(sc_tag_comparison *comparison, const char *place,
                              const sc_nbt *upgraded, const sc_nbt *after);
