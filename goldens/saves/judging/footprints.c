#include "goldens/saves/judging/footprints.h"

// How much wider than what has been seen a footprint is taken to be, sideways and in height.
enum { SPARE_REACH = 2, SPARE_HEIGHT = 24 };

static sc_footprint *find_or_add(sc_footprints *footprints, const sc_logged_feature *feature) {
    const char *name = feature->name;
    if (!footprints->by_name)
        footprints->by_name = g_hash_table_new(g_str_hash, g_str_equal);
    sc_footprint *found = g_hash_table_lookup(footprints->by_name, name);
    if (found)
        return found;
    found = SC_ARENA_NEW(&footprints->arena, sc_footprint, 1);
    *found = (sc_footprint){.low_y = INT16_MAX, .high_y = INT16_MIN};
    // A rare plant may find no room in any simulated order, and yet have found some in the game's.
    sc_state plain;
    if (feature->placed && sc_is_plain_block(feature->placed->feature, &plain))
        sc_block_set_add(&found->blocks, plain);
    g_hash_table_insert(footprints->by_name, sc_arena_text(&footprints->arena, name), found);
    SC_PUSH_IN(&footprints->arena, footprints->all, found);
    return found;
}

// Returns how far a coordinate within a chunk lies beyond the chunk that is `offset` chunks back.
static int32_t beyond(int offset, int32_t coordinate) {
    if (offset == 0)
        return 0;
    return offset > 0 ? coordinate + 1 : 16 - coordinate;
}

static void add_writes(sc_footprint *footprint, sc_logged_writes writes, int near) {
    for (const sc_block_edit *write = writes.items; writes.count > 0; write++, writes.count--) {
        int32_t x = beyond(near / 3 - 1, write->column & 15),
                z = beyond(near % 3 - 1, write->column >> 4);
        sc_block_set_add(&footprint->blocks, write->state);
        footprint->reach = MAX(footprint->reach, x);
        footprint->reach = MAX(footprint->reach, z);
        footprint->low_y = MIN(footprint->low_y, write->y);
        footprint->high_y = MAX(footprint->high_y, write->y);
    }
}

void sc_footprints_add(sc_footprints *footprints, const sc_decoration_run *run) {
    for (int cell = 0; cell < run->tile->count; cell++) {
        const sc_decoration *turn = run->decorations[cell];
        for (size_t i = 0; turn && i < turn->features.count; i++) {
            sc_footprint *footprint = find_or_add(footprints, &turn->features.items[i]);
            for (int near = 0; near < SC_NEAR; near++)
                add_writes(footprint, sc_writes_of_run(turn, i, near), near);
        }
    }
}

void sc_footprints_clear(sc_footprints *footprints) {
    g_clear_pointer(&footprints->by_name, g_hash_table_unref);
    sc_arena_free(&footprints->arena);
}

const sc_footprint *sc_footprint_of(const sc_footprints *footprints,
                                    const sc_logged_feature *feature) {
    return g_hash_table_lookup(footprints->by_name, feature->name);
}

sc_block_box sc_footprint_box(const sc_footprint *footprint, sc_chunk_pos chunk) {
    int32_t reach = footprint->reach + SPARE_REACH;
    return (sc_block_box){
        {chunk.x * 16 - reach, footprint->low_y - SPARE_HEIGHT, chunk.z * 16 - reach},
        {chunk.x * 16 + 15 + reach, footprint->high_y + SPARE_HEIGHT, chunk.z * 16 + 15 + reach}};
}
