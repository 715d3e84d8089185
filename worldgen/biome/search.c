#include "worldgen/biome/search.h"

#include "sim/data/game/terrain_changes.h"

#include <stdbool.h>
#include <string.h>

// The rows that have one depth range, in a copy of the game's R-tree without the other rows. Its
// boxes all have a depth of 0, so that depth adds nothing to a distance.
typedef struct {
    sc_climate_range depth;
    sc_climate_rtree tree;
} layer;

struct sc_climate_index {
    sc_arena arena;
    const sc_climate_row *rows;
    SC_LIST(layer) layers;
    int32_t shallowest; // The least depth of any row.
};

// A layer's nearest row, and its squared distance without depth.
typedef struct {
    int64_t distance;
    int32_t leaf, row, rank;
} winner;

struct sc_climate_column {
    bool searched;
    int32_t sample[SC_ROW_AXES]; // Its depth is 0.
    // A short cut for the sky. Above every row's depth range, going higher adds less to the
    // distance of the shallowest layer than to any other's. So once that layer is strictly the
    // nearest, it wins at every depth up to `sky_depth`.
    int32_t sky_depth;
    size_t sky_layer;
    winner winners[]; // By layer.
};

static int64_t squared_gap(sc_climate_range range, int32_t value) {
    int64_t gap = MAX(MAX(value - range.max, range.min - value), 0);
    return gap * gap;
}

static int64_t distance(const sc_climate_range *box, const int32_t *sample) {
    int64_t sum = 0;
    for (int axis = 0; axis < SC_ROW_AXES; axis++)
        sum += squared_gap(box[axis], sample[axis]);
    return sum;
}

static bool same_range(sc_climate_range a, sc_climate_range b) {
    return a.min == b.min && a.max == b.max;
}

// Appends the subtree at `at` to the layer's tree, keeping only the layer's rows, in the same
// order, and shrinking each box to fit them. It appends nothing if the subtree has none.
static void copy_into_layer(layer *into, const sc_climate_node *nodes, int32_t at) {
    sc_climate_rtree *tree = &into->tree;
    size_t index = tree->count;
    SC_PUSH(*tree, nodes[at]);
    tree->items[index].box[SC_DEPTH] = (sc_climate_range){0, 0};
    bool used = nodes[at].row >= 0 && same_range(nodes[at].box[SC_DEPTH], into->depth);
    for (int32_t child = at + 1; child < nodes[at].end; child = nodes[child].end) {
        size_t copied = tree->count;
        copy_into_layer(into, nodes, child);
        if (tree->count == copied)
            continue;
        if (!used)
            memcpy(tree->items[index].box, tree->items[copied].box, sizeof nodes->box);
        sc_climate_box_grow(tree->items[index].box, tree->items[copied].box);
        tree->items[index].rank = MIN(tree->items[index].rank, tree->items[copied].rank);
        used = true;
    }
    tree->items[index].end = (int32_t)tree->count;
    if (!used)
        tree->count = index;
}

// The order of leaves in the version's own tree settles ties. The narrow tree is the one that is
// searched in every version, because that is faster.
//
// Unverified: the captures of the wide tree's version match with either tree.
static sc_climate_rtree ranked_tree(const sc_climate_parameter_list *rows, const sc_game *game,
                                    int32_t *ranks) {
    sc_climate_rtree narrow = sc_climate_rtree_build(rows, SC_NARROW_BRANCHING);
    SC_AUTO sc_climate_rtree wide = {0};
    if (sc_game_has(game, SC_WIDE_BIOME_TREE))
        wide = sc_climate_rtree_build(rows, SC_WIDE_BRANCHING);
    const sc_climate_rtree *own = wide.count > 0 ? &wide : &narrow;
    for (size_t i = 0; i < own->count; i++)
        if (own->items[i].row >= 0)
            ranks[own->items[i].row] = (int32_t)i;
    for (size_t i = 0; i < narrow.count; i++)
        narrow.items[i].rank = narrow.items[i].row >= 0 ? ranks[narrow.items[i].row] : INT32_MAX;
    return narrow;
}

sc_climate_index *sc_climate_index_create(const sc_climate_parameter_list *rows,
                                          const sc_game *game) {
    sc_climate_index *index = g_new0(sc_climate_index, 1);
    index->rows = rows->items;
    g_autofree int32_t *ranks = g_new(int32_t, rows->count);
    SC_AUTO sc_climate_rtree whole = ranked_tree(rows, game, ranks);
    for (size_t i = 0; i < whole.count; i++) {
        if (whole.items[i].row < 0)
            continue;
        layer added = {.depth = whole.items[i].box[SC_DEPTH]};
        size_t known = 0;
        while (known < index->layers.count &&
               !same_range(index->layers.items[known].depth, added.depth))
            known++;
        if (known < index->layers.count)
            continue;
        copy_into_layer(&added, whole.items, 0);
        index->shallowest = known ? MIN(index->shallowest, added.depth.min) : added.depth.min;
        SC_OWN(&index->arena, added.tree);
        SC_PUSH_IN(&index->arena, index->layers, added);
    }
    return index;
}

void sc_climate_index_free(sc_climate_index *index) {
    if (!index)
        return;
    sc_arena_free(&index->arena);
    g_free(index);
}

sc_climate_column *sc_climate_column_create(const sc_climate_index *index) {
    return g_malloc0(sizeof(sc_climate_column) + index->layers.count * sizeof(winner));
}

// Returns the nearest leaf, and of equals the one of least rank. It skips each subtree that cannot
// beat the best so far. `hint` does not change the result, but a near leaf lets the walk skip more.
static winner search(const sc_climate_rtree *tree, const int32_t *sample, int32_t hint) {
    const sc_climate_node *nodes = tree->items;
    int64_t limit = nodes[hint].row >= 0 ? distance(nodes[hint].box, sample) : INT64_MAX;
    winner best = {limit, hint, nodes[hint].row, nodes[hint].rank};
    for (int32_t at = 0; at < (int32_t)tree->count;) {
        int64_t row_distance = distance(nodes[at].box, sample);
        bool is_better = row_distance - (nodes[at].rank < best.rank) < best.distance;
        if (is_better && nodes[at].row >= 0)
            best = (winner){row_distance, at, nodes[at].row, nodes[at].rank};
        at = is_better ? at + 1 : nodes[at].end;
    }
    return best;
}

void sc_climate_search_column(const sc_climate_index *index, sc_climate_column *column,
                              const int32_t *sample) {
    bool same = column->searched;
    for (int axis = 0; axis < SC_CLIMATE_AXES; axis++)
        same &= axis == SC_DEPTH || column->sample[axis] == sample[axis];
    if (same)
        return;
    memcpy(column->sample, sample, sizeof column->sample);
    column->sample[SC_DEPTH] = 0;
    column->searched = true;
    column->sky_depth = INT32_MIN;
    for (size_t i = 0; i < index->layers.count; i++)
        column->winners[i] =
            search(&index->layers.items[i].tree, column->sample, column->winners[i].leaf);
}

static int64_t layer_distance(const sc_climate_index *index, const sc_climate_column *column,
                              size_t layer_index, int32_t depth) {
    return column->winners[layer_index].distance +
           squared_gap(index->layers.items[layer_index].depth, depth);
}

static size_t nearest_layer(const sc_climate_index *index, sc_climate_column *column,
                            int32_t depth) {
    size_t nearest = 0;
    int64_t least = layer_distance(index, column, 0, depth);
    // Whether no other layer is as near as the nearest.
    bool is_alone = true;
    for (size_t i = 1; i < index->layers.count; i++) {
        int64_t row_distance = layer_distance(index, column, i, depth);
        if (row_distance > least)
            continue;
        is_alone = row_distance < least;
        if (is_alone || column->winners[i].rank < column->winners[nearest].rank)
            nearest = i;
        least = row_distance;
    }
    if (is_alone && depth <= index->shallowest &&
        index->layers.items[nearest].depth.min == index->shallowest) {
        column->sky_depth = depth;
        column->sky_layer = nearest;
    }
    return nearest;
}

int32_t sc_climate_nearest_at_depth(const sc_climate_index *index, sc_climate_column *column,
                                    int32_t depth, int32_t previous) {
    size_t layer_index =
        depth <= column->sky_depth ? column->sky_layer : nearest_layer(index, column, depth);
    int32_t nearest = column->winners[layer_index].row;
    if (previous == SC_NO_ROW || previous == nearest)
        return nearest;
    const sc_climate_range *box = index->rows[previous].ranges;
    int64_t row_distance = distance(box, column->sample) - squared_gap(box[SC_DEPTH], 0) +
                           squared_gap(box[SC_DEPTH], depth);
    return row_distance == layer_distance(index, column, layer_index, depth) ? previous : nearest;
}

int32_t sc_climate_nearest(const sc_climate_index *index, sc_climate_column *column,
                           const int32_t *sample, int32_t previous) {
    sc_climate_search_column(index, column, sample);
    return sc_climate_nearest_at_depth(index, column, sample[SC_DEPTH], previous);
}
