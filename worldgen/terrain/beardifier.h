// How structures push the terrain's density up or down around them, in one chunk.
#pragma once

#include "sim/base/list.h"
#include "worldgen/density/batch.h"

// Terrain adapts no further than this from a piece.
enum { SC_BEARD_REACH = 12 };

typedef enum {
    SC_ADAPT_NONE,
    SC_ADAPT_BURY,
    SC_ADAPT_BEARD_THIN,
    SC_ADAPT_BEARD_BOX,
    SC_ADAPT_ENCAPSULATE,
    SC_ADAPT_JUNCTION, // where two jigsaw pieces join
} sc_adaptation;

typedef struct sc_beard sc_beard;

sc_beard *sc_beard_create(void);
void sc_beard_free(sc_beard *beard);
void sc_beard_clear(sc_beard *beard);

// Their order is the order of the sum.
void sc_beard_add(sc_beard *beard, sc_adaptation kind, sc_block_box box, int32_t ground_y);
bool sc_beard_is_empty(const sc_beard *beard);

// Each narrows the pieces that the calls after it look at: to a column of cells, then to one cell.
void sc_beard_select_column(sc_beard *beard, sc_block_box column);
bool sc_beard_select_cell(sc_beard *beard, sc_block_box cell, sc_bounds *bounds);

// The push on each of SC_LANES blocks of the selected cell.
void sc_beard_values(const sc_beard *beard, const sc_points *blocks, double *values);
