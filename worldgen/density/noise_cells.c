#include "worldgen/density/noise_cells.h"

#include "worldgen/density/bounds.h"
#include "worldgen/density/pointwise.h"

#include <string.h>

// Limits the walk that bounds a cell. It does not remember shared nodes, so in some graphs it would
// otherwise take exponential time.
enum { MAX_VISITS = 64 };

// What is the same for one slice of every cell.
typedef struct {
    sc_cell_view view;
    sc_points offsets;       // From the cell's origin.
    sc_pos blocks[SC_LANES]; // The same offsets, as integers.
} slice_layout;

struct sc_noise_cells {
    sc_cell_shape shape;
    sc_chunk_pos chunk;
    sc_pos corner; // The lowest x and z of all the cells.
    sc_pos origin; // The lowest corner of the selected cell.

    // Corners are numbered by layer from the bottom, then by x, with z fastest. There are `side`
    // of them along x and along z.
    int32_t side, corner_count;
    int32_t first_corner;      // The number of the selected cell's lowest corner.
    int32_t corner_offsets[8]; // From there to each of its corners, indexed 4x + 2y + z.

    // Corners are computed on demand, in groups of SC_LANES consecutive ones.
    int32_t group_count;
    double *corners; // By interpolator, then by corner.
    bool *computed;  // By interpolator, then by group.

    int32_t visits_left;
    bool used_corners; // Whether the last bounds did.
    slice_layout *slices;
    // Their points are the columns of corners, one group of corners, and one slice of blocks.
    sc_batch *column_batch, *corner_batch, *block_batch;
};

// Returns a batch whose points are the corners of one group.
static sc_batch *load_group(sc_noise_cells *cells, int32_t group) {
    sc_batch *batch = cells->corner_batch;
    const sc_points *columns = &cells->column_batch->points;
    sc_batch_start(batch, &cells->chunk);
    batch->columns = cells->column_batch;
    batch->is_pruned = true;
    batch->volume_min_y = cells->shape.min_y;
    int32_t first = group * SC_LANES, layer = first / columns->count,
            column = first % columns->count;
    batch->points.count = MIN(SC_LANES, cells->corner_count - first);
    for (int32_t lane = 0; lane < batch->points.count; lane++) {
        batch->points.x[lane] = columns->x[column];
        batch->points.y[lane] = cells->shape.min_y + layer * cells->shape.cell_height;
        batch->points.z[lane] = columns->z[column];
        batch->column_of[lane] = (uint8_t)column;
        if (++column == columns->count) {
            column = 0;
            layer++;
        }
    }
    return batch;
}

static void compute_group(sc_noise_cells *cells, const sc_density *node, int32_t group,
                          double *corners) {
    sc_batch *batch = load_group(cells, group);
    memcpy(corners + group * SC_LANES, sc_batch_values(batch, node->inputs[0]),
           (size_t)batch->points.count * sizeof(double));
}

// Gives an `interpolated` node its values at the selected cell's corners, computing any group that
// is missing.
static void read_corners(void *context, const sc_density *node, double *out) {
    sc_noise_cells *cells = context;
    double *corners = cells->corners + (size_t)node->interpolator * (size_t)cells->corner_count;
    bool *computed = cells->computed + (size_t)node->interpolator * (size_t)cells->group_count;
    uint32_t first = (uint32_t)cells->first_corner,
             last = first + (uint32_t)cells->corner_offsets[7];
    for (int32_t group = (int32_t)(first / SC_LANES); group <= (int32_t)(last / SC_LANES);
         group++) {
        if (!computed[group])
            compute_group(cells, node, group, corners);
        computed[group] = true;
    }
    for (int32_t i = 0; i < 8; i++)
        out[i] = corners[cells->first_corner + cells->corner_offsets[i]];
}

int32_t sc_noise_cells_slice_count(const sc_noise_cells *cells) {
    return cells->shape.cell_width * cells->shape.cell_width * cells->shape.cell_height / SC_LANES;
}

static void lay_out_slices(sc_noise_cells *cells) {
    int32_t width = cells->shape.cell_width, height = cells->shape.cell_height;
    cells->slices = g_aligned_alloc0((size_t)sc_noise_cells_slice_count(cells),
                                     sizeof(slice_layout), _Alignof(slice_layout));
    for (int32_t i = 0; i < width * width * height; i++) {
        slice_layout *slice = &cells->slices[i / SC_LANES];
        int32_t lane = i % SC_LANES;
        sc_pos offset = {i / width % width, height - 1 - i / (width * width), i % width};
        slice->blocks[lane] = offset;
        slice->offsets.x[lane] = offset.x;
        slice->offsets.y[lane] = offset.y;
        slice->offsets.z[lane] = offset.z;
        slice->view.parts.x[lane] = (double)offset.x / width;
        slice->view.parts.y[lane] = (double)offset.y / height;
        slice->view.parts.z[lane] = (double)offset.z / width;
        slice->view.width = width;
        slice->view.height = height;
        slice->view.top = slice->blocks[0].y;
        slice->view.read_corners = read_corners;
        slice->view.context = cells;
    }
}

// Numbers the corners for an area that is `blocks` wide.
static void set_width(sc_noise_cells *cells, int32_t blocks) {
    cells->side = blocks / cells->shape.cell_width + 1;
    cells->corner_count =
        cells->side * cells->side * (cells->shape.height / cells->shape.cell_height + 1);
    for (int i = 0; i < 8; i++)
        cells->corner_offsets[i] = ((i >> 1 & 1) * cells->side + (i >> 2)) * cells->side + (i & 1);
    cells->group_count = (cells->corner_count + SC_LANES - 1) / SC_LANES;
}

sc_noise_cells *sc_noise_cells_create(const sc_density_graph *graph, sc_simd simd,
                                      sc_cell_shape shape) {
    sc_noise_cells *cells = g_new0(sc_noise_cells, 1);
    cells->shape = shape;
    set_width(cells, 16);
    size_t interpolators = (size_t)MAX(graph->interpolator_count, 1);
    cells->corners = g_new(double, interpolators *(size_t)cells->corner_count);
    cells->computed = g_new(bool, interpolators *(size_t)cells->group_count);
    cells->column_batch = sc_batch_create(graph, simd);
    cells->corner_batch = sc_batch_create(graph, simd);
    cells->block_batch = sc_batch_create(graph, simd);
    lay_out_slices(cells);
    return cells;
}

void sc_noise_cells_free(sc_noise_cells *cells) {
    sc_batch_free(cells->column_batch);
    sc_batch_free(cells->corner_batch);
    sc_batch_free(cells->block_batch);
    g_aligned_free(cells->slices);
    g_free(cells->corners);
    g_free(cells->computed);
    g_free(cells);
}

static void start(sc_noise_cells *cells, sc_pos corner, int32_t width) {
    cells->chunk = sc_chunk_of(corner);
    cells->corner = corner;
    set_width(cells, width);
    memset(cells->computed, 0,
           (size_t)cells->block_batch->graph->interpolator_count * (size_t)cells->group_count);
    sc_batch_start(cells->column_batch, &cells->chunk);
    cells->column_batch->volume_min_y = 0;
    for (int32_t x = 0; x <= width; x += cells->shape.cell_width)
        for (int32_t z = 0; z <= width; z += cells->shape.cell_width)
            sc_batch_add(cells->column_batch, (sc_pos){corner.x + x, 0, corner.z + z});
}

void sc_noise_cells_start_chunk(sc_noise_cells *cells, sc_chunk_pos chunk) {
    start(cells, (sc_pos){chunk.x * 16, 0, chunk.z * 16}, 16);
}

void sc_noise_cells_start_column(sc_noise_cells *cells, int32_t x, int32_t z) {
    start(cells, (sc_pos){x, 0, z}, cells->shape.cell_width);
}

void sc_noise_cells_select(sc_noise_cells *cells, sc_pos origin) {
    int32_t layer = (origin.y - cells->shape.min_y) / cells->shape.cell_height,
            width = cells->shape.cell_width;
    cells->origin = origin;
    cells->first_corner =
        (layer * cells->side + (origin.x - cells->corner.x) / width) * cells->side +
        (origin.z - cells->corner.z) / width;
}

const sc_pos *sc_noise_cells_offsets(const sc_noise_cells *cells, int32_t slice) {
    return cells->slices[slice].blocks;
}

sc_batch *sc_noise_cells_slice(sc_noise_cells *cells, int32_t slice, sc_lerp_order order) {
    sc_batch *batch = cells->block_batch;
    slice_layout *layout = &cells->slices[slice];
    sc_pos origin = cells->origin;
    sc_batch_start(batch, &cells->chunk);
    layout->view.order = order;
    batch->cell = &layout->view;
    batch->volume_min_y = cells->shape.min_y;
    batch->points.count = SC_LANES;
    for (int lane = 0; lane < SC_LANES; lane++) {
        batch->points.x[lane] = origin.x + layout->offsets.x[lane];
        batch->points.y[lane] = origin.y + layout->offsets.y[lane];
        batch->points.z[lane] = origin.z + layout->offsets.z[lane];
    }
    return batch;
}

static bool is_interpolated_here(const sc_noise_cells *cells, const sc_density *node) {
    return node->op == SC_OP_INTERPOLATED &&
           sc_has_cells(node, cells->shape.cell_width, cells->shape.cell_height);
}

// An interpolated value never leaves the range of its corners, except that in single precision the
// steps up a column whose ends are nearly equal may overshoot, by a rounding for each step.
static sc_bounds interpolated_bounds(sc_noise_cells *cells, const sc_density *node) {
    const double slack = 0x1p-18;
    cells->used_corners = true;
    double corners[8];
    read_corners(cells, node, corners);
    sc_bounds range = sc_bounds_of_values(corners, 8);
    if (!node->is_single || range.low == range.high)
        return range;
    return (sc_bounds){range.low - fabs(range.low) * slack, range.high + fabs(range.high) * slack};
}

static sc_bounds gradient_bounds(const sc_noise_cells *cells, const sc_density *node) {
    if (!(node->traits & SC_VARIES_WITH_Y) || node->numbers[SC_GRADIENT_TILING] != SC_CLAMP_TO_EDGE)
        return SC_UNBOUNDED;
    double ends[] = {sc_gradient_value(node, cells->origin.y),
                     sc_gradient_value(node, cells->origin.y + cells->shape.cell_height - 1)};
    return sc_bounds_of_values(ends, 2);
}

// The bounds of arithmetic follow from those of interpolated values and of gradients along y. Any
// other function of position is unbounded.
static sc_bounds bounds_in_cell(void *context, const sc_density *node) {
    sc_noise_cells *cells = context;
    if (node->op == SC_OP_CONSTANT)
        return node->bounds;
    if (is_interpolated_here(cells, node))
        return interpolated_bounds(cells, node);
    if (node->op == SC_OP_GRADIENT)
        return gradient_bounds(cells, node);
    if (!sc_is_arithmetic(node) || node->input_count == 0 || --cells->visits_left < 0)
        return SC_UNBOUNDED;
    return sc_bounds_through(node, bounds_in_cell(cells, node->inputs[0]), bounds_in_cell, cells);
}

sc_bounds sc_noise_cells_bounds(sc_noise_cells *cells, const sc_density *node) {
    cells->visits_left = MAX_VISITS;
    cells->used_corners = false;
    return bounds_in_cell(cells, node);
}

bool sc_noise_cells_bounded_layer(const sc_noise_cells *cells) {
    return !cells->used_corners;
}

static sc_bounds fixed_bounds(void *bounds, const sc_density *node) {
    return *(sc_bounds *)bounds;
}

sc_bounds sc_noise_cells_sign_bounds(sc_noise_cells *cells, const sc_density *node,
                                     const sc_density **decider) {
    *decider = node;
    if (node->op != SC_OP_MIN)
        return sc_noise_cells_bounds(cells, node);
    // The overworld's final density is the minimum of the terrain and the noodle caves. In open air
    // the first alone settles the sign, and the second is not computed.
    sc_bounds first = sc_noise_cells_bounds(cells, node->inputs[0]);
    if (first.high <= 0)
        return (sc_bounds){-INFINITY, first.high};
    sc_bounds second = sc_noise_cells_bounds(cells, node->inputs[1]);
    // An input that is above 0 throughout the cell can never be what opens a block.
    if (second.low > 0)
        *decider = node->inputs[0];
    else if (first.low > 0 && node->inputs[1]->bounds.low <= 0)
        *decider = node->inputs[1];
    return sc_bounds_through(node, first, fixed_bounds, &second);
}

static bool is_positive_constant(const sc_density *node) {
    return node->op == SC_OP_CONSTANT && node->numbers[0] > 0;
}

// Finds a function of the corners such that `node` is not above 0 in a cell where that function is
// above 0 at no corner, or returns NULL. It looks only through nodes that keep a sign, because a
// cell may mix the corners of two groups, which are bounded separately.
static const sc_density *corner_function_of(const sc_noise_cells *cells, const sc_density *node) {
    while (node->op == SC_OP_MIN || node->op == SC_OP_SQUEEZE)
        node = node->inputs[0];
    if (node->op == SC_OP_MUL_CONSTANT && is_positive_constant(node->inputs[0]))
        node = node->inputs[1];
    return is_interpolated_here(cells, node) ? node->inputs[0] : NULL;
}

int32_t sc_noise_cells_open_from(sc_noise_cells *cells, const sc_density *node) {
    const sc_density *at_corners = corner_function_of(cells, node);
    int32_t open = cells->group_count, columns = cells->side * cells->side;
    // Go down from the top, for as long as a whole group of corners is certainly not above 0.
    while (at_corners && open > 0 &&
           sc_batch_bounds(load_group(cells, open - 1), at_corners).high <= 0)
        open--;
    int32_t layer = (open * SC_LANES + columns - 1) / columns;
    return cells->shape.min_y + MIN(layer * cells->shape.cell_height, cells->shape.height);
}
