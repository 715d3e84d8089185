// Judging the biomes, heightmaps and stale sky light of a save, and finding the layers that its
// chunks lack.
#pragma once

#include "goldens/saves/decoration/decoration_run.h"

// What the tiles of a dimension have shown.
typedef struct sc_grid_judge sc_grid_judge;

// Makes a judge that has seen no tile. The dimension must outlast it.
sc_grid_judge *sc_grid_judge_create(const sc_saved_dimension *dimension);

// Frees the judge.
void sc_grid_judge_free(sc_grid_judge *judge);

// Counts the wanted chunks of a run's tile, once their differences have been answered.
void sc_count_grids(sc_grid_judge *judge, const sc_decoration_run *run);

// Adds the dimension's cases to the report.
void sc_report_grids(sc_grid_judge *judge);
