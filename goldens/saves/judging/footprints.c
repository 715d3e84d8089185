#include "goldens/saves/judging/footprints.h"

// How much wider than what has been seen a footprint is taken to be, sideways and in height. A
// feature that has written fewer than FEW_WRITES blocks may not have shown its reach yet.
enum { SPARE_REACH = 2, SPARE_HEIGHT = 24, FEW_WRITES = 2000, SPARE_REACH_OF_FEW = 7 };

// A run may write twice as many of a block as any that has been seen, and this many more.
enum { SPARE_BLOCKS = 16 };

static sc_footprint *find_or_add(sc_footprints *footprints, const sc_logged_feature *feature) {
    const char *name = feature->name;
    if (!footprints->by_name)
        footprints->by_name = g_hash_table_new(g_str_hash, g_str_equal);
    sc_footprint *found = g_hash_table_lookup(footprints->by_name, name);
    if (found)
        return found;
    found = SC_ARENA_NEW(&footprints->arena, sc_footprint, 1);
    *found =
        (sc_footprint){.is_ore = sc_is_ore_run(feature), .low_y = INT16_MAX, .high_y = INT16_MIN};
    found->keeps_to_rock = found->is_ore;
    // A rare plant may find no room in any simulated order, and yet have found some in the game's.
    sc_state plain;
    if (feature->placed && sc_is_plain_block(feature->placed->feature, &plain))
        found->most[sc_state_block[plain]] = 1;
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

static void add_extent(sc_footprint *footprint, sc_block_edit write, int near) {
    int32_t x = beyond(near / 3 - 1, write.column & 15),
            z = beyond(near % 3 - 1, write.column >> 4);
    footprint->writes++;
    footprint->reach = MAX(footprint->reach, x);
    footprint->reach = MAX(footprint->reach, z);
    footprint->low_y = MIN(footprint->low_y, write.y);
    footprint->high_y = MAX(footprint->high_y, write.y);
}

// `counts` is indexed by block. It is all 0 before and after.
static void add_run(sc_footprint *footprint, const sc_decoration_run *run, int cell, size_t index,
                    int32_t *counts) {
    for (int near = 0; near < SC_NEAR; near++) {
        const sc_chunk *terrain = run->tile->chunks[sc_cell_near(run->tile, cell, near)].terrain;
        sc_logged_writes writes = sc_writes_of_run(run->decorations[cell], index, near);
        for (size_t i = 0; i < writes.count; i++) {
            sc_block_edit write = writes.items[i];
            sc_block block = sc_state_block[write.state];
            counts[block]++;
            footprint->most[block] = MAX(footprint->most[block], counts[block]);
            add_extent(footprint, write, near);
            if (footprint->keeps_to_rock)
                footprint->keeps_to_rock = sc_is_base_stone(
                    run->tile,
                    sc_state_at_index(terrain, sc_index_of_write(write, terrain->min_y)));
        }
    }
    footprint->draws_gaussians |= run->decorations[cell]->features.items[index].draws_gaussians;
    memset(counts, 0, SC_BLOCK_COUNT * sizeof *counts);
}

void sc_footprints_add(sc_footprints *footprints, const sc_decoration_run *run) {
    int32_t counts[SC_BLOCK_COUNT] = {0};
    for (int cell = 0; cell < run->tile->count; cell++) {
        const sc_decoration *turn = run->decorations[cell];
        for (size_t i = 0; turn && i < turn->features.count; i++)
            add_run(find_or_add(footprints, &turn->features.items[i]), run, cell, i, counts);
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
    int32_t reach =
        footprint->reach + (footprint->writes < FEW_WRITES ? SPARE_REACH_OF_FEW : SPARE_REACH);
    return (sc_block_box){
        {chunk.x * 16 - reach, footprint->low_y - SPARE_HEIGHT, chunk.z * 16 - reach},
        {chunk.x * 16 + 15 + reach, footprint->high_y + SPARE_HEIGHT, chunk.z * 16 + 15 + reach}};
}

int32_t sc_footprint_limit(const sc_footprint *footprint, sc_state state) {
    return 2 * footprint->most[sc_state_block[state]] + SPARE_BLOCKS;
}

bool sc_is_of_a_feature(const sc_footprints *footprints, sc_state state, bool only_ores) {
    for (size_t i = 0; i < footprints->all.count; i++) {
        const sc_footprint *footprint = footprints->all.items[i];
        if ((footprint->is_ore || !only_ores) && sc_footprint_has(footprint, state))
            return true;
    }
    return false;
}
