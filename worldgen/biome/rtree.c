// Builds the R-tree as the game does, from the top down.
//
// Up to six rows become the leaves of one node, ordered by how far their middles are from the
// origin. More rows are sorted along each axis in turn and cut into at most six buckets. The axis
// whose buckets have the least total extent wins, and its buckets become subtrees, ordered by how
// far they are from the origin. Every sort must be stable, because the order of leaves is
// behaviour. Newer versions have 19 wherever this says six.
#include "worldgen/biome/rtree.h"

#include <stdlib.h>
#include <string.h>

typedef const sc_climate_row *row_ref;

// A run of rows that will become one subtree.
typedef struct {
    sc_climate_node node;
    row_ref *rows;
    size_t count;
} bucket;

static int32_t middle(sc_climate_range range) {
    return (range.min + range.max) / 2;
}

// Compares the middles of one axis, with the following axes breaking ties. `by_magnitude` compares
// their absolute values.
static int compare_boxes(const sc_climate_range *a, const sc_climate_range *b, int first_axis,
                         bool by_magnitude) {
    for (int i = 0, axis = first_axis; i < SC_ROW_AXES;
         i++, axis = axis + 1 == SC_ROW_AXES ? 0 : axis + 1) {
        int32_t a_middle = middle(a[axis]), b_middle = middle(b[axis]);
        int order = by_magnitude ? SC_COMPARE(abs(a_middle), abs(b_middle))
                                 : SC_COMPARE(a_middle, b_middle);
        if (order != 0)
            return order;
    }
    return 0;
}

static int compare_bucket_magnitudes(const void *a, const void *b, void *axis) {
    return compare_boxes(((const bucket *)a)->node.box, ((const bucket *)b)->node.box, *(int *)axis,
                         true);
}

static int compare_row_magnitudes(const void *a, const void *b, void *context) {
    int32_t difference = 0;
    for (int axis = 0; axis < SC_ROW_AXES; axis++)
        difference += abs(middle((*(const row_ref *)a)->ranges[axis])) -
                      abs(middle((*(const row_ref *)b)->ranges[axis]));
    return difference;
}

static bucket bucket_of(row_ref *rows, size_t count) {
    bucket made = {.node.row = -1, .rows = rows, .count = count};
    memcpy(made.node.box, rows[0]->ranges, sizeof made.node.box);
    for (size_t i = 1; i < count; i++)
        sc_climate_box_grow(made.node.box, rows[i]->ranges);
    return made;
}

// Cuts the rows into runs whose length is the greatest power of `branching` below their count.
// Returns how many runs there are.
static size_t cut(bucket whole, size_t branching, bucket *parts) {
    size_t size = 1, count = 0;
    while (size * branching < whole.count)
        size *= branching;
    for (size_t first = 0; first < whole.count; first += size)
        parts[count++] = bucket_of(whole.rows + first, MIN(size, whole.count - first));
    return count;
}

// The game sorts the rows by one of the same seven orders at every node. So each row's place in
// each order is found once, and the sorts at the nodes compare only those places.
typedef struct {
    row_ref first_row;
    size_t row_count;
    uint32_t *places; // By axis, then by row.
    row_ref *spare;
    size_t branching; // The most children that a node has.
} sorter;

// A stable radix sort, seven bits at a time. `keys` is indexed by row, and none is above `largest`.
static void sort_by_keys(const sorter *self, row_ref *rows, size_t count, const uint32_t *keys,
                         uint32_t largest) {
    enum { DIGITS = 128 };
    for (int shift = 0; shift < 32 && largest >> shift; shift += 7) {
        uint32_t starts[DIGITS + 1] = {0};
        for (size_t i = 0; i < count; i++)
            starts[(keys[rows[i] - self->first_row] >> shift) % DIGITS + 1]++;
        for (int digit = 1; digit < DIGITS; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < count; i++)
            self->spare[starts[(keys[rows[i] - self->first_row] >> shift) % DIGITS]++] = rows[i];
        memcpy(rows, self->spare, count * sizeof *rows);
    }
}

static void sort_by_middle(const sorter *self, row_ref *rows, int axis) {
    g_autofree uint32_t *keys = g_new(uint32_t, self->row_count);
    int32_t least = INT32_MAX, most = INT32_MIN;
    for (size_t i = 0; i < self->row_count; i++) {
        least = MIN(least, middle(self->first_row[i].ranges[axis]));
        most = MAX(most, middle(self->first_row[i].ranges[axis]));
    }
    for (size_t i = 0; i < self->row_count; i++)
        keys[i] = (uint32_t)middle(self->first_row[i].ranges[axis]) - (uint32_t)least;
    sort_by_keys(self, rows, self->row_count, keys, (uint32_t)most - (uint32_t)least);
}

// The order for an axis breaks ties by the axes after it, wrapping round. So it is the order for
// the next axis, sorted once more. The first six sorts only build up the tie-breaks, and each of
// the last seven gives one axis's order.
static void find_places(sorter *self, const row_ref *in_order) {
    g_autofree row_ref *rows = g_memdup2(in_order, self->row_count * sizeof *rows);
    for (int turn = 2 * SC_ROW_AXES - 2; turn >= 0; turn--) {
        sort_by_middle(self, rows, turn % SC_ROW_AXES);
        for (size_t i = 0; turn < SC_ROW_AXES && i < self->row_count; i++)
            self->places[(size_t)turn * self->row_count + (size_t)(rows[i] - self->first_row)] =
                (uint32_t)i;
    }
}

// Leaves the rows sorted along the axis that gives the smallest buckets, and returns that axis.
static int sort_for_cutting(const sorter *self, bucket whole) {
    size_t bytes = whole.count * sizeof(row_ref);
    g_autofree row_ref *trial = g_memdup2(whole.rows, bytes);
    int64_t least = INT64_MAX;
    int best = 0;
    for (int axis = 0; axis < SC_ROW_AXES; axis++) {
        sort_by_keys(self, trial, whole.count, self->places + (size_t)axis * self->row_count,
                     (uint32_t)self->row_count);
        bucket parts[SC_WIDE_BRANCHING];
        size_t count = cut((bucket){.rows = trial, .count = whole.count}, self->branching, parts);
        int64_t extent = 0;
        for (size_t i = 0; i < count; i++)
            for (int side = 0; side < SC_ROW_AXES; side++)
                extent += parts[i].node.box[side].max - parts[i].node.box[side].min;
        if (extent >= least)
            continue;
        least = extent;
        best = axis;
        memcpy(whole.rows, trial, bytes);
    }
    return best;
}

// Gives the buckets of a node's children, in order, and returns how many there are.
static size_t split_into_children(const sorter *self, bucket whole, bucket *parts) {
    if (whole.count <= self->branching) {
        sc_sort(whole.rows, whole.count, sizeof(row_ref), compare_row_magnitudes, NULL);
        return cut(whole, self->branching, parts);
    }
    int axis = sort_for_cutting(self, whole);
    size_t count = cut(whole, self->branching, parts);
    sc_sort(parts, count, sizeof(bucket), compare_bucket_magnitudes, &axis);
    return count;
}

static void add_subtree(sc_climate_rtree *tree, bucket whole, const sorter *self) {
    size_t index = tree->count;
    SC_PUSH(*tree, whole.node);
    if (whole.count == 1) {
        tree->items[index].row = (int32_t)(whole.rows[0] - self->first_row);
    } else {
        bucket parts[SC_WIDE_BRANCHING];
        size_t count = split_into_children(self, whole, parts);
        for (size_t i = 0; i < count; i++)
            add_subtree(tree, parts[i], self);
    }
    tree->items[index].end = (int32_t)tree->count;
}

sc_climate_rtree sc_climate_rtree_build(const sc_climate_parameter_list *rows, size_t branching) {
    g_autofree row_ref *order = g_new(row_ref, rows->count);
    for (size_t i = 0; i < rows->count; i++)
        order[i] = &rows->items[i];
    sc_climate_rtree tree = {0};
    g_autofree uint32_t *places = g_new(uint32_t, SC_ROW_AXES * rows->count);
    g_autofree row_ref *spare = g_new(row_ref, rows->count);
    sorter self = {rows->items, rows->count, places, spare, branching};
    find_places(&self, order);
    add_subtree(&tree, bucket_of(order, rows->count), &self);
    return tree;
}
