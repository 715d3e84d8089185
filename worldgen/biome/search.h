// Finds the row of a climate parameter list that is nearest to a sample, with the game's rule for
// ties.
//
// The game searches its R-tree for every cell. But down a column only depth changes, and a list
// uses few different depth ranges. So here the rows are split into layers, one for each depth
// range. Each layer is searched once per column, and a cell only compares the layers' winners.
#pragma once

#include "worldgen/biome/rtree.h"

// A parameter list, prepared for searching. It does not change, so threads share it.
typedef struct sc_climate_index sc_climate_index;

// The result of the last search of one column: each layer's nearest row.
typedef struct sc_climate_column sc_climate_column;

// Stands for the result of a previous search when there was none.
enum { SC_NO_ROW = -1 };

// Builds the index. `rows` must not be empty, and must outlast it.
sc_climate_index *sc_climate_index_create(const sc_climate_parameter_list *rows,
                                          const sc_game *game);

// Frees an index. It accepts NULL.
void sc_climate_index_free(sc_climate_index *index);

// Makes a column that has not been searched. Free it with g_free.
sc_climate_column *sc_climate_column_create(const sc_climate_index *index);

// The first half of sc_climate_nearest: searches by every axis but depth. It does nothing if those
// axes are the same as in the column's last search.
void sc_climate_search_column(const sc_climate_index *index, sc_climate_column *column,
                              const int32_t *sample);

// The second half: returns the nearest row at one depth, in a column that has been searched.
int32_t sc_climate_nearest_at_depth(const sc_climate_index *index, sc_climate_column *column,
                                    int32_t depth, int32_t previous);

// Returns the row that is nearest to a sample of SC_ROW_AXES values. `previous` is the result of
// the previous search, or SC_NO_ROW, and wins any tie that it is part of. Other ties go to the row
// that comes first in the R-tree.
int32_t sc_climate_nearest(const sc_climate_index *index, sc_climate_column *column,
                           const int32_t *sample, int32_t previous);
