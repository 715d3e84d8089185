#include "sim/base/bucket_tree.h"

static bool is_red(const sc_pos_node *nodes, uint32_t node) {
    return node && nodes[node].is_red;
}

// Returns 0 for a left child and 1 for a right child.
static int side_of(const sc_pos_node *nodes, uint32_t node) {
    return nodes[nodes[node].parent].child[1] == node;
}

static uint32_t root_of(const sc_pos_node *nodes, uint32_t node) {
    while (nodes[node].parent)
        node = nodes[node].parent;
    return node;
}

static void set_child(sc_pos_node *nodes, uint32_t parent, int side, uint32_t child) {
    if (parent)
        nodes[parent].child[side] = child;
    if (child)
        nodes[child].parent = parent;
}

// Attaches `node` to the parent of `old`, in its place.
static void replace(sc_pos_node *nodes, uint32_t old, uint32_t node) {
    uint32_t parent = nodes[old].parent;
    int side = parent ? side_of(nodes, old) : 0;
    set_child(nodes, parent, side, node);
}

// Rotates a node into its parent's place.
static void rotate_up(sc_pos_node *nodes, uint32_t node) {
    uint32_t parent = nodes[node].parent;
    int side = side_of(nodes, node);
    replace(nodes, parent, node);
    set_child(nodes, parent, side, nodes[node].child[!side]);
    set_child(nodes, node, !side, parent);
}

// Restores the rule that no red node has a red parent, after a red node was inserted.
static void balance_after_insertion(sc_pos_node *nodes, uint32_t node) {
    while (is_red(nodes, nodes[node].parent) && nodes[nodes[node].parent].parent) {
        uint32_t parent = nodes[node].parent, grandparent = nodes[parent].parent,
                 uncle = nodes[grandparent].child[!side_of(nodes, parent)];
        nodes[grandparent].is_red = true;
        if (is_red(nodes, uncle)) {
            nodes[parent].is_red = nodes[uncle].is_red = false;
            node = grandparent;
            continue;
        }
        if (side_of(nodes, node) != side_of(nodes, parent)) {
            rotate_up(nodes, node);
            parent = node;
        }
        nodes[parent].is_red = false;
        rotate_up(nodes, parent);
        return;
    }
    if (!nodes[node].parent)
        nodes[node].is_red = false;
}

// Inserts a node in order of hash, and returns the parent that it had before the tree was balanced.
// Java breaks a tie of hashes by object identity, which no run repeats; here the newer node goes
// right.
static uint32_t insert_leaf(sc_pos_node *nodes, uint32_t root, uint32_t node) {
    uint32_t parent = 0;
    int side = 0;
    for (uint32_t at = root; at; at = nodes[at].child[side]) {
        parent = at;
        side = nodes[node].hash >= nodes[at].hash;
    }
    nodes[node].child[0] = nodes[node].child[1] = 0;
    nodes[node].is_red = nodes[node].is_in_tree = true;
    set_child(nodes, parent, side, node);
    balance_after_insertion(nodes, node);
    return parent;
}

// Moves the tree's root to the front of the chain, as Java does after an insertion.
static void put_root_first(sc_pos_node *nodes, uint32_t *head) {
    uint32_t root = root_of(nodes, *head), *link = head;
    while (*link != root)
        link = &nodes[*link].next;
    *link = nodes[root].next;
    nodes[root].next = *head;
    *head = root;
}

void sc_bucket_tree_build(sc_pos_node *nodes, uint32_t *head) {
    for (uint32_t node = *head; node; node = nodes[node].next)
        insert_leaf(nodes, node == *head ? 0 : root_of(nodes, *head), node);
    put_root_first(nodes, head);
}

void sc_bucket_tree_add(sc_pos_node *nodes, uint32_t *head, uint32_t node) {
    uint32_t parent = insert_leaf(nodes, root_of(nodes, *head), node);
    nodes[node].next = nodes[parent].next;
    nodes[parent].next = node;
    put_root_first(nodes, head);
}

// Rebalances a tree in which the paths through `node` have one black node too few.
static void balance_after_deletion(sc_pos_node *nodes, uint32_t node) {
    while (nodes[node].parent && !nodes[node].is_red) {
        uint32_t parent = nodes[node].parent;
        int side = side_of(nodes, node);
        uint32_t sibling = nodes[parent].child[!side];
        if (is_red(nodes, sibling)) {
            nodes[sibling].is_red = false;
            nodes[parent].is_red = true;
            rotate_up(nodes, sibling);
            continue;
        }
        uint32_t near_nephew = nodes[sibling].child[side], far_nephew = nodes[sibling].child[!side];
        if (!is_red(nodes, near_nephew) && !is_red(nodes, far_nephew)) {
            nodes[sibling].is_red = true;
            node = parent;
            continue;
        }
        if (!is_red(nodes, far_nephew)) {
            rotate_up(nodes, near_nephew);
            far_nephew = sibling;
            sibling = near_nephew;
        }
        nodes[sibling].is_red = nodes[parent].is_red;
        nodes[parent].is_red = nodes[far_nephew].is_red = false;
        rotate_up(nodes, sibling);
        return;
    }
    nodes[node].is_red = false;
}

// Removes a node that has at most one child.
static void unlink_node(sc_pos_node *nodes, uint32_t node) {
    uint32_t child = nodes[node].child[0] | nodes[node].child[1];
    if (child)
        nodes[child].is_red = false;
    else if (!nodes[node].is_red)
        balance_after_deletion(nodes, node);
    replace(nodes, node, child);
}

void sc_bucket_tree_remove(sc_pos_node *nodes, uint32_t node) {
    if (!nodes[node].child[0] || !nodes[node].child[1]) {
        unlink_node(nodes, node);
        return;
    }
    uint32_t successor = nodes[node].child[1];
    while (nodes[successor].child[0])
        successor = nodes[successor].child[0];
    unlink_node(nodes, successor);
    replace(nodes, node, successor);
    set_child(nodes, successor, 0, nodes[node].child[0]);
    set_child(nodes, successor, 1, nodes[node].child[1]);
    nodes[successor].is_red = nodes[node].is_red;
}
