// A set of block positions that gives them back in the order of a java.util.HashSet, or in the
// order in which they were added.
//
// Where the game iterates such a set, as some features do, the order is behaviour. It follows from
// the hash codes, from when the table grew and from which buckets became trees, so this set models
// all three.
#pragma once

#include "sim/base/list.h"
#include "sim/base/position.h"

#include <simctl/set_order.h>

// One position in a set. Links are indices into the set's nodes, and 0 means none.
typedef struct {
    sc_pos pos;
    int32_t hash;
    uint32_t next;             // in its bucket's chain
    uint32_t parent, child[2]; // only in a bucket that has become a tree
    bool is_red, is_in_tree;
} sc_pos_node;

// A set starts from {.order = ...}.
typedef struct {
    sc_set_order order;
    size_t count;
    sc_pos_node *nodes; // in the order in which they were added, from index 1
    uint32_t *buckets;  // the first node of each chain
    uint32_t node_end, node_capacity, bucket_count;
    // Iteration starts here. In Java's order no bucket before this one is in use; in insertion
    // order, no node before it is.
    uint32_t first;
} sc_pos_set;

// Frees the memory, and leaves an empty set of the same order.
void sc_pos_set_clear(sc_pos_set *set);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sc_pos_set, sc_pos_set_clear)

// Adds a position. Returns false if it was there already.
bool sc_pos_set_add(sc_pos_set *set, sc_pos pos);

// Returns whether the position is in the set.
bool sc_pos_set_contains(const sc_pos_set *set, sc_pos pos);

// Removes and returns the position that iteration would give first. The set must not be empty.
sc_pos sc_pos_set_take(sc_pos_set *set);

// Returns all the positions in the set's order, as a list that the caller owns.
sc_positions sc_pos_set_list(const sc_pos_set *set);
