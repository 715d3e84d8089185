// Computes an `interpolated` node for a slice of a noise cell. It is compiled once per instruction
// set.
#include "worldgen/density/interpolation.h"

#include "worldgen/noise/lanes.h"

// Fills a slice of a cell in single precision, by stepping up each of its columns from the cell's
// bottom. It takes 16 columns at a time, which is a layer of the narrowest cell.
static void step_up_columns(const sc_cell_view *cell, const double *corners, double *out) {
    enum { AT_ONCE = 16 };
    int32_t columns = MIN(cell->width * cell->width, SC_LANES), layers = SC_LANES / columns;
    float narrow[8], values[AT_ONCE], steps[AT_ONCE];
    for (int i = 0; i < 8; i++)
        narrow[i] = (float)corners[i];
    for (int32_t first = 0; first < columns; first += AT_ONCE) {
        for (int i = 0; i < AT_ONCE; i++) {
            sc_cell_column column =
                sc_cell_column_at(narrow, (float)cell->parts.x[first + i],
                                  (float)cell->parts.z[first + i], cell->height);
            values[i] = column.bottom;
            steps[i] = column.step;
        }
        for (int32_t below_top = cell->top; below_top >= 0; below_top--) {
            if (below_top < layers)
                for (int i = 0; i < AT_ONCE; i++)
                    out[below_top * columns + first + i] = values[i];
            for (int i = 0; i < AT_ONCE; i++)
                values[i] += steps[i];
        }
    }
}

// Blends the values at the cell's eight corners, along one axis after another.
static void blend_corners(const sc_cell_view *cell, const double *corners, double *out) {
    bool x_first = cell->order == SC_X_THEN_Y;
    const double *first = x_first ? cell->parts.x : cell->parts.y,
                 *second = x_first ? cell->parts.y : cell->parts.x;
    // Corners are indexed 4x + 2y + z, so these are the steps along the first and second axes.
    int along = x_first ? 4 : 2, across = x_first ? 2 : 4;
    for (int32_t i = 0; i < SC_LANES; i += SC_WIDTH) {
        sc_doubles faces[2];
        for (int z = 0; z < 2; z++) {
            sc_doubles near = sc_lerp_lanes(SC_READ(first, i), sc_splat(corners[z]),
                                            sc_splat(corners[z + along]));
            sc_doubles far = sc_lerp_lanes(SC_READ(first, i), sc_splat(corners[z + across]),
                                           sc_splat(corners[z + 6]));
            faces[z] = sc_lerp_lanes(SC_READ(second, i), near, far);
        }
        SC_AT(out, i) = sc_lerp_lanes(SC_READ(cell->parts.z, i), faces[0], faces[1]);
    }
}

void SC_TARGETED(sc_blend_cell)(const sc_cell_view *cell, const sc_density *node, double *out) {
    double corners[8];
    cell->read_corners(cell->context, node, corners);
    if (node->is_single)
        step_up_columns(cell, corners, out);
    else
        blend_corners(cell, corners, out);
}
