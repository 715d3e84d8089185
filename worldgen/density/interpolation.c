#include "worldgen/density/interpolation.h"

// The most corners that are sampled for one batch: as many as its points could need.
enum { MAX_CORNERS = 8 * SC_LANES };

// A box of corners, and the input's values there: by x, then by y, with z fastest.
typedef struct {
    sc_pos cell_size;
    sc_pos first, count; // In cells.
    float values[MAX_CORNERS];
} corner_box;

static sc_pos cell_of(sc_pos block, sc_pos size) {
    return (sc_pos){sc_floor_div(block.x, size.x), sc_floor_div(block.y, size.y),
                    sc_floor_div(block.z, size.z)};
}

static sc_pos offset_in_cell(sc_pos block, sc_pos size) {
    return (sc_pos){sc_floor_mod(block.x, size.x), sc_floor_mod(block.y, size.y),
                    sc_floor_mod(block.z, size.z)};
}

// Fits the box to the corners that the lanes need, and returns false if they are too many. A block
// on the near face of its cell does not need the far face.
static bool fit_box(corner_box *box, const sc_batch *batch, sc_lane_mask lanes) {
    sc_pos low = {INT32_MAX, INT32_MAX, INT32_MAX}, high = {INT32_MIN, INT32_MIN, INT32_MIN};
    SC_EACH_BIT (lane, lanes) {
        sc_pos at = sc_batch_point(batch, lane);
        low = (sc_pos){MIN(low.x, at.x), MIN(low.y, at.y), MIN(low.z, at.z)};
        high = (sc_pos){MAX(high.x, at.x), MAX(high.y, at.y), MAX(high.z, at.z)};
    }
    sc_pos size = box->cell_size;
    sc_pos last = cell_of(sc_pos_add(high, (sc_pos){size.x - 1, size.y - 1, size.z - 1}), size);
    box->first = cell_of(low, size);
    box->count = sc_pos_add(sc_pos_subtract(last, box->first), (sc_pos){1, 1, 1});
    return (double)box->count.x * box->count.y * box->count.z <= MAX_CORNERS;
}

// The corners are a volume of their own, unless a block that is asked for alone is itself a corner.
static void sample_corners(corner_box *box, sc_batch *batch, const sc_density *input) {
    sc_pos size = box->cell_size, count = box->count;
    int32_t total = count.x * count.y * count.z, min_y = box->first.y * size.y;
    if (batch->volume_min_y != SC_NO_VOLUME)
        min_y = sc_floor_div(batch->volume_min_y, size.y) * size.y;
    else if (total == 1)
        min_y = SC_NO_VOLUME;
    sc_batch *corners = sc_batch_borrow(batch);
    for (int32_t done = 0; done < total; done += SC_LANES) {
        sc_batch_start(corners, batch->chunk);
        corners->volume_min_y = min_y;
        for (int32_t i = done; i < MIN(total, done + SC_LANES); i++) {
            sc_pos at = sc_pos_add(
                box->first, (sc_pos){i / count.z / count.y, i / count.z % count.y, i % count.z});
            sc_batch_add(corners, (sc_pos){at.x * size.x, at.y * size.y, at.z * size.z});
        }
        const double *values = sc_batch_values(corners, input);
        for (int32_t lane = 0; lane < corners->points.count; lane++)
            box->values[done + lane] = (float)values[lane];
    }
    sc_batch_give_back(batch, corners);
}

// A far corner that is outside the box has no weight, and the near one stands in for it.
static void read_cell(const corner_box *box, sc_pos block, float *corners) {
    sc_pos near = sc_pos_subtract(cell_of(block, box->cell_size), box->first), count = box->count;
    for (int i = 0; i < 8; i++) {
        sc_pos at = {MIN(near.x + (i >> 2), count.x - 1), MIN(near.y + (i >> 1 & 1), count.y - 1),
                     MIN(near.z + (i & 1), count.z - 1)};
        corners[i] = box->values[(at.x * count.y + at.y) * count.z + at.z];
    }
}

static float blend_alone(const float *corners, sc_pos offset, sc_pos size) {
    float x = (float)offset.x / (float)size.x, y = (float)offset.y / (float)size.y, faces[2];
    for (int z = 0; z < 2; z++)
        faces[z] = sc_lerp_float(y, sc_lerp_float(x, corners[z], corners[z + 4]),
                                 sc_lerp_float(x, corners[z + 2], corners[z + 6]));
    return sc_lerp_float((float)offset.z / (float)size.z, faces[0], faces[1]);
}

// `above_bottom` is the block's height in the volume. If the volume begins inside the cell, the
// steps up to its bottom are taken at once.
static float blend_in_volume(const float *corners, sc_pos offset, sc_pos size,
                             int32_t above_bottom) {
    float block_width = 1.0F / (float)size.x;
    sc_cell_column column = sc_cell_column_at(corners, (float)offset.x * block_width,
                                              (float)offset.z * block_width, size.y);
    int32_t steps = CLAMP(above_bottom, 0, offset.y);
    float value = column.bottom + column.step * (float)(offset.y - steps);
    for (; steps > 0; steps--)
        value += column.step;
    return value;
}

static void blend(const corner_box *box, const sc_batch *batch, sc_lane_mask lanes, double *out) {
    SC_EACH_BIT (lane, lanes) {
        sc_pos block = sc_batch_point(batch, lane), offset = offset_in_cell(block, box->cell_size);
        float corners[8];
        read_cell(box, block, corners);
        if (batch->volume_min_y != SC_NO_VOLUME)
            out[lane] =
                blend_in_volume(corners, offset, box->cell_size, block.y - batch->volume_min_y);
        else if (sc_pos_equal(offset, (sc_pos){0, 0, 0}))
            out[lane] = corners[0];
        else
            out[lane] = blend_alone(corners, offset, box->cell_size);
    }
}

void sc_interpolate_anywhere(sc_batch *batch, const sc_density *node, sc_lane_mask lanes,
                             double *out) {
    int32_t width = (int32_t)node->numbers[0];
    corner_box box = {.cell_size = {width, (int32_t)node->numbers[1], width}};
    // The blocks of a volume share their corners, if they are near enough to each other.
    if (batch->volume_min_y != SC_NO_VOLUME && fit_box(&box, batch, lanes)) {
        sample_corners(&box, batch, node->inputs[0]);
        blend(&box, batch, lanes, out);
        return;
    }
    SC_EACH_BIT (lane, lanes) {
        fit_box(&box, batch, 1ULL << lane);
        sample_corners(&box, batch, node->inputs[0]);
        blend(&box, batch, 1ULL << lane, out);
    }
}
