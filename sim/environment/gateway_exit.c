#include "sim/environment/gateway_exit.h"

#include "sim/base/block_offsets.h"
#include "sim/blocks/fire/end_gateway.h"
#include "sim/level/sky.h"

// The search for land starts OUTER_DISTANCE blocks from the centre, and takes up to MAX_STEPS steps
// of a chunk each way. It ignores end stone below LOWEST_LAND_Y.
enum { OUTER_DISTANCE = 1024, MAX_STEPS = 16, LOWEST_LAND_Y = 30, NEW_ISLAND_Y = 75 };

// A new gateway is built this far above the highest block within LAND_RADIUS of that land. An
// entity arrives on the highest block within ARRIVAL_RADIUS of a gateway's exit.
enum { GATEWAY_HEIGHT = 10, LAND_RADIUS = 16, ARRIVAL_RADIUS = 5 };

static bool is_full_cube(sc_level *level, sc_pos pos) {
    return sc_state_has(sc_get_block(level, pos), SC_IS_FULL_CUBE);
}

// Returns the first of the highest full cubes within a square, or `around` if it has none. To keep
// an entity off a gateway's own frame, `skips_gateway` leaves out bedrock and the middle column.
static sc_pos highest_block(sc_level *level, sc_pos around, int32_t radius, bool skips_gateway) {
    sc_pos highest = around;
    int32_t above_y = level->view.dimension.min_y;
    for (int32_t dx = -radius; dx <= radius; dx++) {
        for (int32_t dz = -radius; dz <= radius; dz++) {
            if (skips_gateway && dx == 0 && dz == 0)
                continue;
            sc_pos pos = sc_offset(around, dx, 0, dz);
            for (pos.y = sc_height_at(level, SC_WORLD_SURFACE, pos) - 1; pos.y > above_y; pos.y--) {
                if (is_full_cube(level, pos) &&
                    !(skips_gateway && sc_state_is(sc_get_block(level, pos), SC_BLOCK_BEDROCK))) {
                    highest = pos;
                    above_y = pos.y;
                }
            }
        }
    }
    return highest;
}

// Returns the blocks of the chunk at a point, up to its highest that is not air. The top of an
// empty chunk's box is below its bottom.
static sc_block_box filled_part_of_chunk(sc_level *level, sc_vec point) {
    sc_chunk_pos chunk = sc_chunk_of(sc_pos_at(point));
    sc_pos low = {chunk.x * 16, level->view.dimension.min_y, chunk.z * 16};
    sc_block_box box = {low, sc_offset(low, 15, -1, 15)};
    for (int32_t i = 0; i < SC_COLUMNS; i++) {
        int32_t top = sc_height_at(level, SC_WORLD_SURFACE, sc_offset(low, i & 15, 0, i >> 4)) - 1;
        box.high.y = MAX(box.high.y, top);
    }
    return box;
}

static bool is_empty_chunk(sc_level *level, sc_vec point) {
    sc_block_box box = filled_part_of_chunk(level, point);
    return box.high.y < box.low.y;
}

// Looks along the line from the centre through the gateway for the inner edge of an island: first
// inward past any land, and then outward to the next.
static sc_vec outer_shore(sc_level *level, sc_pos gateway) {
    sc_vec outward = sc_vec_normalise(sc_vec_of(gateway.x, 0, gateway.z));
    sc_vec point = sc_vec_scale(outward, OUTER_DISTANCE);
    for (int i = 0; !is_empty_chunk(level, point) && i < MAX_STEPS; i++)
        point = sc_vec_add(point, sc_vec_scale(outward, -16));
    for (int i = 0; is_empty_chunk(level, point) && i < MAX_STEPS; i++)
        point = sc_vec_add(point, sc_vec_scale(outward, 16));
    return point;
}

// Finds the chunk's end stone with room above it that is nearest to the world's origin.
static bool find_land(sc_level *level, sc_vec point, sc_pos *land) {
    sc_block_box box = filled_part_of_chunk(level, point);
    box.low.y = LOWEST_LAND_Y;
    if (box.high.y < box.low.y)
        return false;
    double least = INFINITY;
    SC_EACH_POS (pos, box) {
        double distance = sc_vec_length_squared(sc_centre_of(pos));
        if (distance < least && sc_state_is(sc_get_block(level, pos), SC_BLOCK_END_STONE) &&
            !is_full_cube(level, sc_above(pos)) && !is_full_cube(level, sc_offset(pos, 0, 2, 0))) {
            *land = pos;
            least = distance;
        }
    }
    return isfinite(least);
}

// Places a feature with a generator of its own, which is seeded with the position as one number.
static void place(sc_level *level, const char *feature, sc_pos pos) {
    uint64_t seed = ((uint64_t)pos.x & 0x3FFFFFF) << 38 | ((uint64_t)pos.z & 0x3FFFFFF) << 12 |
                    ((uint64_t)pos.y & 0xFFF);
    sc_random kept = level->random;
    level->random = sc_random_seeded(SC_RANDOM_LEGACY, (int64_t)seed);
    level->host.place_feature(level->host.context, level, feature, pos);
    level->random = kept;
}

static sc_gateway *gateway_at(sc_level *level, sc_pos pos) {
    if (!sc_state_is(sc_get_block(level, pos), SC_BLOCK_END_GATEWAY))
        return NULL;
    return sc_gateway_of(sc_block_entity_at(level, pos));
}

static void link_gateway(sc_level *level, sc_pos from, sc_pos to) {
    sc_gateway *gateway = gateway_at(level, from);
    if (!gateway)
        return;
    gateway->exit = to;
    gateway->has_exit = true;
    sc_block_entity_changed(level, sc_block_entity_at(level, from));
}

static bool has_feature(sc_level *level, sc_pos gateway, const char *feature) {
    bool has_it = sc_packs_has(level->server->packs, "worldgen/configured_feature", feature);
    if (!has_it)
        sc_note_unsupported(level, gateway, "making a gateway's exit without the feature %s",
                            feature);
    return has_it;
}

static void make_exit(sc_level *level, sc_pos gateway) {
    const char *island = "minecraft:end_island", *frame = "minecraft:end_gateway_delayed";
    if (!has_feature(level, gateway, island) || !has_feature(level, gateway, frame))
        return;
    sc_vec shore = outer_shore(level, gateway);
    sc_pos land = sc_pos_at(sc_vec_of(shore.x + 0.5, NEW_ISLAND_Y, shore.z + 0.5));
    if (!find_land(level, shore, &land))
        place(level, island, land);
    sc_pos exit = sc_offset(highest_block(level, land, LAND_RADIUS, false), 0, GATEWAY_HEIGHT, 0);
    place(level, frame, exit);
    link_gateway(level, exit, gateway);
    link_gateway(level, gateway, exit);
}

bool sc_find_gateway_exit(sc_level *level, sc_pos pos, sc_pos *arrival) {
    const sc_gateway *gateway = gateway_at(level, pos);
    if (gateway && !gateway->has_exit && level->role == SC_END) {
        make_exit(level, pos);
        gateway = gateway_at(level, pos);
    }
    if (!gateway || !gateway->has_exit)
        return false;
    *arrival = gateway->exit;
    if (!gateway->is_exact)
        *arrival =
            sc_above(highest_block(level, sc_offset(gateway->exit, 0, 2, 0), ARRIVAL_RADIUS, true));
    return true;
}
