// Judging the biomes and heightmaps of a save, and finding the layers that its chunks lack.
#pragma once

#include "goldens/saves/tile.h"

// What the tiles of a dimension have shown.
typedef struct sc_grid_judge sc_grid_judge;

// Makes a judge that has seen no tile. The dimension must outlast it.
sc_grid_judge *sc_grid_judge_create(const sc_saved_dimension *dimension);

// Frees the judge.
void sc_grid_judge_free(sc_grid_judge *judge);

// Counts the wanted chunks of a tile.
void sc_count_grids(sc_grid_judge *judge, const sc_tile *tile);

// Adds the dimension's cases to the report.
void sc_report_grids(sc_grid_judge *judge);
