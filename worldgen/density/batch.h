// Evaluating density functions for up to 64 points at a time.
//
// A node is computed when it is first asked for, and only for the lanes that ask, so a branch that
// no lane takes costs nothing. Its values are then kept until the batch is started again, which
// does the job of the game's cache_once. A batch belongs to one thread.
#pragma once

#include "sim/base/position.h"
#include "worldgen/density/graph.h"
#include "worldgen/noise/kernel.h"
#include "worldgen/noise/simplex.h"

// A set of a batch's lanes, with bit i for lane i.
typedef uint64_t sc_lane_mask;
typedef struct sc_batch sc_batch;

// Computes a node for `lanes`, and returns its values by lane. Other lanes may hold anything.
typedef const double *sc_evaluator(sc_batch *batch, const sc_density *node, sc_lane_mask lanes);

// Returns the lanes whose value is above `level`. Bits past the batch's count are meaningless.
typedef sc_lane_mask sc_lane_comparer(const sc_batch *batch, const double *values, double level);

// The game interpolates a cell's corners in one of two orders, which round differently: x first
// when it fills a whole cell with the final density, and y first when it reads a single block, as
// for ore veins. z is last in both. Single precision has an order of its own: see interpolation.h.
typedef enum { SC_X_THEN_Y, SC_Y_THEN_X } sc_lerp_order;

// What `interpolated` nodes need to know when a batch's points are blocks of one noise cell.
typedef struct {
    sc_points parts; // How far across the cell each lane is, from 0 to 1.
    sc_lerp_order order;
    int32_t width, height; // The cell's size.
    int32_t top;           // How far above the cell's lowest layer the first lane is.
    // Writes the node's values at the corners, indexed 4x + 2y + z.
    void (*read_corners)(void *context, const sc_density *node, double *corners);
    void *context;
} sc_cell_view;

// Returns whether an `interpolated` node's cells have that size.
static inline bool sc_has_cells(const sc_density *node, int32_t width, int32_t height) {
    return node->number_count == 0 || (node->numbers[0] == width && node->numbers[1] == height);
}

// Stands for the lowest y of the volume when each point is asked for alone.
enum { SC_NO_VOLUME = INT32_MIN };

struct sc_batch {
    sc_points points; // Block positions, so always whole numbers.

    // If this is set, nodes that do not vary with y are read from that batch, which has one lane
    // for each column. `column_of` says which of its lanes serves each of these.
    sc_batch *columns;
    uint8_t column_of[SC_LANES];
    // Whether to skip nodes that bounds over the whole batch show cannot matter. That needs
    // `columns`, and pays only if the points are close together in y.
    bool is_pruned;

    // The chunk that is being generated, or NULL. flat_cache has an effect only near it.
    const sc_chunk_pos *chunk;
    // If this is NULL, `interpolated` nodes with no cells of their own compute their argument at
    // the point itself.
    const sc_cell_view *cell;
    // In single precision the game rounds a volume of blocks differently from a single block. If
    // the points are part of a volume, this is its lowest y, and otherwise it is SC_NO_VOLUME.
    int32_t volume_min_y;

    // These two are the builds for the chosen instruction set.
    sc_evaluator *evaluate;
    sc_lane_comparer *lanes_above;
    const sc_density_graph *graph;
    double (*values)[SC_LANES]; // By node index, then by lane.
    const double **inputs;      // Pointers to the rows of `values`, for sc_spline_value.
    // By node index. `done` and `bounds` hold only while their epoch is the batch's.
    struct {
        sc_lane_mask done;
        uint64_t epoch, bounds_epoch;
        sc_bounds bounds;
    } * progress;
    uint64_t epoch;               // Raising it forgets every value at once.
    sc_batch *spare, *next_spare; // A stack of idle batches for sc_batch_borrow.
    sc_island_cache *islands;     // NULL unless the graph has an end_islands node.
};

// Declares what evaluate.c defines, which is compiled once per instruction set.
#define SC_DECLARE_EVALUATOR(target, simd)                                                         \
    sc_evaluator sc_evaluate_##target;                                                             \
    sc_lane_comparer sc_lanes_above_##target;
SC_EACH_TARGET(SC_DECLARE_EVALUATOR)

// Makes a batch for the nodes that the graph has now. It cannot evaluate any that are added later.
sc_batch *sc_batch_create(const sc_density_graph *graph, sc_simd simd);

// Frees a batch and its spares. It accepts NULL.
void sc_batch_free(sc_batch *batch);

// Lends another batch on the same graph, for a node that samples its input at other points. It must
// be returned with sc_batch_give_back.
sc_batch *sc_batch_borrow(sc_batch *owner);

// Returns a borrowed batch to its owner, which keeps it for the next loan.
void sc_batch_give_back(sc_batch *owner, sc_batch *borrowed);

// Returns the lanes below `count`, which may be more than SC_LANES.
static inline sc_lane_mask sc_first_lanes(int32_t count) {
    return count >= SC_LANES ? UINT64_MAX : (1ULL << count) - 1;
}

// Empties the batch: it forgets its points, their values, its columns, its cell and its pruning.
static inline void sc_batch_start(sc_batch *batch, const sc_chunk_pos *chunk) {
    batch->epoch++;
    batch->points.count = 0;
    batch->chunk = chunk;
    batch->columns = NULL;
    batch->cell = NULL;
    batch->is_pruned = false;
    batch->volume_min_y = SC_NO_VOLUME;
}

// Adds a point, and returns its lane. Add every point before asking for any value.
static inline int32_t sc_batch_add(sc_batch *batch, sc_pos pos) {
    int32_t lane = batch->points.count++;
    assert(lane < SC_LANES);
    batch->points.x[lane] = pos.x;
    batch->points.y[lane] = pos.y;
    batch->points.z[lane] = pos.z;
    return lane;
}

// Returns the point of a lane.
static inline sc_pos sc_batch_point(const sc_batch *batch, size_t lane) {
    return (sc_pos){(int32_t)batch->points.x[lane], (int32_t)batch->points.y[lane],
                    (int32_t)batch->points.z[lane]};
}

// Returns the node's value at every point, by lane. They last until the batch is started again.
static inline const double *sc_batch_values(sc_batch *batch, const sc_density *node) {
    return batch->evaluate(batch, node, sc_first_lanes(batch->points.count));
}

// Starts the batch again with a single point, and returns the node's value there.
static inline double sc_batch_one(sc_batch *batch, const sc_chunk_pos *chunk,
                                  const sc_density *node, sc_pos pos) {
    sc_batch_start(batch, chunk);
    sc_batch_add(batch, pos);
    return sc_batch_values(batch, node)[0];
}
