// The cells of the game's NoiseChunk.
//
// A chunk is divided into noise cells, 4 by 8 by 4 blocks in the overworld. The argument of an
// `interpolated` density function is computed only at the cells' corners, and each block gets a
// blend of the eight around it. Here corners are computed only when a cell needs them, and a cell's
// corners often show that none of its blocks needs computing at all.
#pragma once

#include "worldgen/density/batch.h"

// The vertical range of the noise, and the size of a cell. All are in blocks.
typedef struct {
    int32_t min_y, height;
    int32_t cell_width, cell_height; // Both are multiples of 4, and the width divides 16.
} sc_cell_shape;

// The cells of one chunk at a time, for one thread.
typedef struct sc_noise_cells sc_noise_cells;

// Makes cells that are not yet anywhere. One of the two functions that start them comes next.
sc_noise_cells *sc_noise_cells_create(const sc_density_graph *graph, sc_simd simd,
                                      sc_cell_shape shape);

// Frees the cells and their batches.
void sc_noise_cells_free(sc_noise_cells *cells);

// Moves to a chunk, and forgets all corners.
void sc_noise_cells_start_chunk(sc_noise_cells *cells, sc_chunk_pos chunk);

// Moves to a single column of cells, given its lowest block x and z, and forgets all corners.
void sc_noise_cells_start_column(sc_noise_cells *cells, int32_t x, int32_t z);

// Chooses the cell that later calls are about. `origin` is its lowest corner, in blocks.
void sc_noise_cells_select(sc_noise_cells *cells, sc_pos origin);

// Returns limits that the node's values in the selected cell cannot pass. They may be infinite.
sc_bounds sc_noise_cells_bounds(sc_noise_cells *cells, const sc_density *node);

// Returns whether the last bounds took no corner into account, and so hold for the whole layer of
// cells.
bool sc_noise_cells_bounded_layer(const sc_noise_cells *cells);

// Like sc_noise_cells_bounds, for a caller that needs exact values only where they are not above 0.
// `decider` receives a node that may be cheaper to compute: it is above 0 at the same blocks of the
// cell as `node`, and equal to `node` at the others.
sc_bounds sc_noise_cells_sign_bounds(sc_noise_cells *cells, const sc_density *node,
                                     const sc_density **decider);

// Returns a y at and above which the node is not above 0 in any cell. It samples no 3D noise.
int32_t sc_noise_cells_open_from(sc_noise_cells *cells, const sc_density *node);

// Returns how many slices a cell has. A cell's blocks are numbered from the top layer down, then by
// x, with z fastest, and a slice is 64 consecutive ones: one batch.
int32_t sc_noise_cells_slice_count(const sc_noise_cells *cells);

// Returns the offset of each block of a slice from its cell's origin, by lane.
const sc_pos *sc_noise_cells_offsets(const sc_noise_cells *cells, int32_t slice);

// Returns a batch whose points are one slice of the selected cell. It lasts until the next call.
sc_batch *sc_noise_cells_slice(sc_noise_cells *cells, int32_t slice, sc_lerp_order order);
