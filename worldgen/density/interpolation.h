// The `interpolated` density function.
//
// In single precision, for a block alone, the game blends the cell's corners along x, y and z. For
// a volume it blends along z and x at the bottom and the top of each column of the cell, and then
// goes up the column by adding one step again and again, which rounds differently.
#pragma once

#include "worldgen/density/batch.h"

// The value at the bottom of one column of a cell, and what is added for each block up.
typedef struct {
    float bottom, step;
} sc_cell_column;

// Returns a column of a cell whose corners are indexed 4x + 2y + z. `x` and `z` are from 0 to 1.
static inline sc_cell_column sc_cell_column_at(const float *corners, float x, float z,
                                               int32_t height) {
    float bottom = sc_lerp_float(x, sc_lerp_float(z, corners[0], corners[1]),
                                 sc_lerp_float(z, corners[4], corners[5]));
    float top = sc_lerp_float(x, sc_lerp_float(z, corners[2], corners[3]),
                              sc_lerp_float(z, corners[6], corners[7]));
    return (sc_cell_column){bottom, (top - bottom) * (1.0F / (float)height)};
}

// Declares each build of the function that computes a node for a slice of a cell of its own size.
#define SC_DECLARE_BLEND(target, simd)                                                             \
    void sc_blend_cell_##target(const sc_cell_view *cell, const sc_density *node, double *out);
SC_EACH_TARGET(SC_DECLARE_BLEND)

// Computes an `interpolated` node with cells of its own, of any size, at any points. It samples the
// corners anew for each batch, so it is much slower than noise_cells.h.
void sc_interpolate_anywhere(sc_batch *batch, const sc_density *node, sc_lane_mask lanes,
                             double *out);
