// Judging stale columns by the generated chunks. The game can have missed only the blocks that a
// neighbour's turn wrote: never the terrain, nor what the chunk's own turn or a player put there.
// stale_light.h says how it comes to miss them.
#pragma once

#include "goldens/saves/decoration/decoration_run.h"

// What the chunks of a dimension have shown. It starts from {0}.
typedef struct {
    int64_t chunks, columns;            // those that are stale
    int64_t wrong;                      // the columns that miss some other block
    SC_LIST(sc_difference) differences; // the first few of those
    sc_arena arena;
} sc_stale_findings;

// Judges the stale columns of a cell's saved chunk, once the tile's differences have been answered.
void sc_judge_stale_columns(sc_stale_findings *found, const sc_decoration_run *run, int cell);

// Adds the dimension's case to the report, unless it has no stale column.
void sc_report_stale_columns(const sc_stale_findings *found, const sc_saved_dimension *dimension);

// Frees what the findings hold.
void sc_stale_findings_clear(sc_stale_findings *found);
