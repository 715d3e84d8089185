// The game's Climate.RTree, a tree of bounding boxes over the rows of a climate parameter list.
// Only the order of its leaves is behaviour: of rows that are equally near, the game's walk finds
// the first.
#pragma once

#include "worldgen/biome/climate.h"

// A node of the tree. Nodes are stored in the order of a depth-first walk, so a node's first child
// follows it, and each later child starts at the `end` of the one before.
typedef struct {
    sc_climate_range box[SC_ROW_AXES];
    int32_t row;  // A leaf's row, or else -1.
    int32_t end;  // The index just past this node's subtree.
    int32_t rank; // For search.c: the least rank of a row in the subtree.
} sc_climate_node;

// A whole tree, in the order of that walk.
typedef SC_LIST(sc_climate_node) sc_climate_rtree;

// The most children that a node has, before and after SC_WIDE_BIOME_TREE.
enum { SC_NARROW_BRANCHING = 6, SC_WIDE_BRANCHING = 19 };

// Builds the tree, whose root is node 0. `rows` must not be empty. The caller owns the
// result.
sc_climate_rtree sc_climate_rtree_build(const sc_climate_parameter_list *rows, size_t branching);

// Widens `box` on every axis until it holds `more`.
static inline void sc_climate_box_grow(sc_climate_range *box, const sc_climate_range *more) {
    for (int axis = 0; axis < SC_ROW_AXES; axis++)
        box[axis] = (sc_climate_range){MIN(box[axis].min, more[axis].min),
                                       MAX(box[axis].max, more[axis].max)};
}
