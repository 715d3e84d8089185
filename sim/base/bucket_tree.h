// The red-black tree that a crowded bucket of a position set becomes, as in java.util.HashMap
// ("treeification").
//
// simctl never searches the tree. It keeps it because the tree's shape decides the order of the
// bucket's chain, which is the order of iteration: a new node is chained right after its parent in
// the tree, and the root is then moved to the front. So every rotation must be the one that Java
// makes. tests/sim/test_pos_set.c compares the order with a JDK's.
#pragma once

#include "sim/base/pos_set.h"

// Makes a tree of the chain that starts at `*head`.
void sc_bucket_tree_build(sc_pos_node *nodes, uint32_t *head);

// Adds a node to the tree and to its chain.
void sc_bucket_tree_add(sc_pos_node *nodes, uint32_t *head, uint32_t node);

// Takes a node out of the tree, and leaves the chain to the caller.
void sc_bucket_tree_remove(sc_pos_node *nodes, uint32_t node);
