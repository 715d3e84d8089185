#include "sim/base/pos_set.h"

#include "sim/base/bucket_tree.h"

#include <assert.h>

// These are HashMap's thresholds. A chain longer than LONGEST_CHAIN becomes a tree, unless the
// table is too small to have trees, in which case the table doubles.
enum { FIRST_BUCKETS = 16, LONGEST_CHAIN = 8, LEAST_BUCKETS_FOR_TREES = 64, SMALLEST_TREE = 7 };

// These only save reallocations, and have no effect on the order.
enum { RESERVED_NODES = 96, RESERVED_BUCKETS = 128 };

// Returns BlockPos.hashCode with its high half folded into its low half, as HashMap does.
static int32_t hash_of(sc_pos pos) {
    uint32_t hash = ((uint32_t)pos.y + (uint32_t)pos.z * 31) * 31 + (uint32_t)pos.x;
    return (int32_t)(hash ^ hash >> 16);
}

static uint32_t bucket_of(const sc_pos_set *set, int32_t hash) {
    return (uint32_t)hash & (set->bucket_count - 1);
}

static bool by_insertion(const sc_pos_set *set) {
    return set->order != SC_SET_ORDER_JAVA;
}

static void start(sc_pos_set *set) {
    set->first = set->node_end = 1;
    set->node_capacity = RESERVED_NODES;
    set->nodes = g_new(sc_pos_node, RESERVED_NODES);
    set->bucket_count = by_insertion(set) ? RESERVED_BUCKETS : FIRST_BUCKETS;
    set->buckets = g_new(uint32_t, RESERVED_BUCKETS);
    memset(set->buckets, 0, set->bucket_count * sizeof *set->buckets);
}

void sc_pos_set_clear(sc_pos_set *set) {
    g_free(set->nodes);
    g_free(set->buckets);
    *set = (sc_pos_set){.order = set->order};
}

// After a tree was split, a small half goes back to being a plain chain. A large half is built into
// a new tree, unless the other half is empty, in which case the old tree is still whole.
static void finish_split_tree(sc_pos_node *nodes, uint32_t *head, uint32_t count, uint32_t others) {
    if (count < SMALLEST_TREE)
        for (uint32_t node = *head; node; node = nodes[node].next)
            nodes[node].is_in_tree = false;
    else if (others)
        sc_bucket_tree_build(nodes, head);
}

// Shares a bucket's nodes between it and the bucket `half` further on, keeping their order.
static void split(sc_pos_node *nodes, uint32_t *low, uint32_t half) {
    uint32_t node = *low, *tails[] = {low, low + half}, counts[] = {0, 0};
    // A tree of one node moves as it is.
    bool was_tree = node && nodes[node].is_in_tree && nodes[node].next;
    for (; node; node = nodes[node].next) {
        bool is_high = ((uint32_t)nodes[node].hash & half) != 0;
        *tails[is_high] = node;
        tails[is_high] = &nodes[node].next;
        counts[is_high]++;
    }
    *tails[0] = *tails[1] = 0;
    if (was_tree) {
        finish_split_tree(nodes, low, counts[0], counts[1]);
        finish_split_tree(nodes, low + half, counts[1], counts[0]);
    }
}

static void grow(sc_pos_set *set) {
    uint32_t half = set->bucket_count;
    if (half >= RESERVED_BUCKETS)
        set->buckets = g_renew(uint32_t, set->buckets, (size_t)half * 2);
    set->bucket_count *= 2;
    for (uint32_t i = 0; i < half; i++)
        split(set->nodes, &set->buckets[i], half);
}

bool sc_pos_set_contains(const sc_pos_set *set, sc_pos pos) {
    uint32_t node = set->count ? set->buckets[bucket_of(set, hash_of(pos))] : 0;
    while (node && !sc_pos_equal(set->nodes[node].pos, pos))
        node = set->nodes[node].next;
    return node != 0;
}

bool sc_pos_set_add(sc_pos_set *set, sc_pos pos) {
    if (!set->nodes)
        start(set);
    if (set->node_end == set->node_capacity) {
        set->node_capacity *= 2;
        set->nodes = g_renew(sc_pos_node, set->nodes, set->node_capacity);
    }
    sc_pos_node *nodes = set->nodes;
    int32_t hash = hash_of(pos), length = 1;
    uint32_t bucket = bucket_of(set, hash), *head = &set->buckets[bucket], *link = head;
    for (; *link; link = &nodes[*link].next, length++)
        if (sc_pos_equal(nodes[*link].pos, pos))
            return false;
    uint32_t node = set->node_end++;
    nodes[node] = (sc_pos_node){.pos = pos, .hash = hash};
    if (*head && nodes[*head].is_in_tree) {
        sc_bucket_tree_add(nodes, head, node);
    } else {
        *link = node;
        if (length > LONGEST_CHAIN && set->bucket_count < LEAST_BUCKETS_FOR_TREES)
            grow(set);
        else if (length > LONGEST_CHAIN && !by_insertion(set))
            sc_bucket_tree_build(nodes, head);
    }
    if (!by_insertion(set))
        set->first = MIN(set->first, bucket);
    // HashMap's load factor is 0.75.
    if (++set->count > set->bucket_count / 4 * 3)
        grow(set);
    return true;
}

sc_pos sc_pos_set_take(sc_pos_set *set) {
    assert(set->count > 0);
    set->count--;
    uint32_t *head;
    if (by_insertion(set)) {
        // The oldest node of all is also the first of its chain.
        head = &set->buckets[bucket_of(set, set->nodes[set->first].hash)];
        set->first++;
    } else {
        while (!set->buckets[set->first])
            set->first++;
        head = &set->buckets[set->first];
    }
    uint32_t node = *head;
    if (set->nodes[node].is_in_tree)
        sc_bucket_tree_remove(set->nodes, node);
    *head = set->nodes[node].next;
    return set->nodes[node].pos;
}

sc_positions sc_pos_set_list(const sc_pos_set *set) {
    sc_positions list = {g_new(sc_pos, set->count), 0, set->count, NULL};
    if (by_insertion(set))
        for (uint32_t node = set->first; node < set->node_end; node++)
            list.items[list.count++] = set->nodes[node].pos;
    else
        for (uint32_t bucket = set->first; bucket < set->bucket_count; bucket++)
            for (uint32_t node = set->buckets[bucket]; node; node = set->nodes[node].next)
                list.items[list.count++] = set->nodes[node].pos;
    return list;
}
