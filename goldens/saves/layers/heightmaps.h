// Comparing the heightmaps of a save's chunks with what their blocks give.
#pragma once

#include "goldens/compare/comparison.h"
#include "goldens/saves/decoration/decoration_run.h"

// What the chunks of a dimension have shown. It starts from {0}; clear its comparison afterwards.
typedef struct {
    sc_comparison comparison;
    int64_t chunks;

    // The columns in which the game may have misread its blocks: see heightmaps.c.
    struct {
        int64_t count;
        sc_pos first;   // at the saved height
        int32_t height; // what the blocks give there
    } misread;
} sc_heightmap_findings;

// Compares the heightmaps of a cell's saved chunk.
void sc_compare_saved_heightmaps(sc_heightmap_findings *found, const sc_decoration_run *run,
                                 int cell);

// Adds the dimension's case to the report, unless no chunk had a heightmap.
void sc_report_heightmaps(sc_heightmap_findings *found, const sc_saved_dimension *dimension);
