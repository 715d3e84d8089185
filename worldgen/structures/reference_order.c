// The order of a chunk's structure references.
//
// The game keeps the references to each structure in fastutil's LongOpenHashSet, and places the
// starts in the order in which that iterates. The starts share one random source, so the order
// decides blocks, and this file imitates the set. Its table has a power of two slots and doubles
// when it is more than three quarters full. A collision probes upward. Iteration gives the key 0,
// which is kept apart, and then the table from its end down.
#include "worldgen/structures/registry.h"

enum { DEFAULT_TABLE_SIZE = 32 };
enum { MOST_REFERENCES = (2 * SC_FARTHEST_START + 1) * (2 * SC_FARTHEST_START + 1) };

// The table's greatest size, 512, is the first that holds MOST_REFERENCES keys.
typedef struct {
    const sc_structure_start *slots[2 * 256], *at_origin;
    uint32_t size;
} reference_set;

static void add_reference(reference_set *set, const sc_structure_start *start) {
    uint64_t hash = (uint64_t)sc_chunk_key(start->chunk) * SC_GOLDEN_RATIO_64;
    if (hash == 0) {
        set->at_origin = start;
        return;
    }
    // With the multiplication above, this is fastutil's HashCommon.mix.
    hash ^= hash >> 32;
    uint32_t slot = (uint32_t)(hash ^ hash >> 16);
    while (set->slots[slot & (set->size - 1)])
        slot++;
    set->slots[slot & (set->size - 1)] = start;
}

// Lists the starts in the order of iteration, and empties the table's slots.
static size_t list_references(reference_set *set, const sc_structure_start **starts) {
    size_t count = 0;
    if (set->at_origin)
        starts[count++] = set->at_origin;
    for (uint32_t slot = set->size; slot-- > 0;)
        if (set->slots[slot])
            starts[count++] = g_steal_pointer(&set->slots[slot]);
    return count;
}

static void put_in_game_order(const sc_structure_start **starts, size_t count,
                              uint32_t first_size) {
    assert(count <= MOST_REFERENCES);
    reference_set set = {.size = first_size};
    for (size_t i = 0; i < count; i++) {
        add_reference(&set, starts[i]);
        if (i < set.size * 3 / 4)
            continue;
        // Growing moves the keys over in the order of iteration.
        list_references(&set, starts);
        set.size *= 2;
        for (size_t moved = 0; moved <= i; moved++)
            add_reference(&set, starts[moved]);
    }
    list_references(&set, starts);
}

void sc_order_references(const sc_structure_start **starts, size_t count) {
    put_in_game_order(starts, count, DEFAULT_TABLE_SIZE);
}

// A set that is read from a save starts with the smallest table that holds its keys.
void sc_reload_references(const sc_structure_start **starts, size_t count) {
    uint32_t size = 2;
    while (size * 3 < count * 4)
        size *= 2;
    put_in_game_order(starts, count, size);
}
