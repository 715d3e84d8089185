// Running features with higher counts and chances than the pack's, to see whether that gives blocks
// which the save has and the fitted order lacks.
#pragma once

#include "goldens/saves/judging/audit.h"

// Such a block, and the placement that gave it.
typedef struct {
    sc_pos pos;
    sc_placement placement;
} sc_generous_hit;

typedef SC_LIST(sc_generous_hit) sc_generous_hits;

// Takes again, generously, each turn that can write to one of the flagged cells. The caller frees
// the list.
sc_generous_hits sc_run_generously(const sc_decoration_run *run, const bool *cells);
