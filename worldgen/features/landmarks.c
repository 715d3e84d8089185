// The small buildings that are features: dungeons, desert wells, the bonus chest, the void's floor.
#include "worldgen/features/types.h"

static bool is_solid(const sc_worldgen_level *level, sc_pos pos) {
    return sc_state_has(sc_worldgen_get_block(level, pos), SC_IS_SOLID);
}

static void set_unless_kept(sc_worldgen_level *level, sc_pos pos, sc_state state) {
    if (!sc_worldgen_tagged(level, pos, SC_TAG_FEATURES_CANNOT_REPLACE))
        sc_worldgen_set_state(level, pos, state);
}

// `room` holds the walls, from the floor to the ceiling.
static bool is_wall(sc_block_box room, int32_t x, int32_t z) {
    return x == room.low.x || x == room.high.x || z == room.low.z || z == room.high.z;
}

static bool suits_dungeon(const sc_worldgen_level *level, sc_block_box room) {
    int32_t doors = 0, y = room.low.y;
    for (int32_t x = room.low.x; x <= room.high.x; x++) {
        for (int32_t z = room.low.z; z <= room.high.z; z++) {
            if (!is_solid(level, (sc_pos){x, y, z}) ||
                !is_solid(level, (sc_pos){x, room.high.y, z}))
                return false;
            doors += is_wall(room, x, z) && sc_worldgen_is_air(level, (sc_pos){x, y + 1, z}) &&
                     sc_worldgen_is_air(level, (sc_pos){x, y + 2, z});
        }
    }
    return doors >= 1 && doors <= 5;
}

static void build_dungeon_block(sc_worldgen_level *level, sc_random *random, sc_block_box room,
                                sc_pos pos) {
    sc_state air = sc_default_state(SC_BLOCK_CAVE_AIR);
    bool is_floor = pos.y == room.low.y, is_chest = sc_worldgen_is(level, pos, SC_BLOCK_CHEST);
    if (!is_floor && !is_wall(room, pos.x, pos.z)) {
        if (!is_chest && !sc_worldgen_is(level, pos, SC_BLOCK_SPAWNER))
            set_unless_kept(level, pos, air);
    } else if (pos.y >= level->min_y && !is_solid(level, sc_below(pos))) {
        sc_worldgen_set_state(level, pos, air);
    } else if (is_solid(level, pos) && !is_chest) {
        bool is_mossy = is_floor && sc_random_below(random, 4) != 0;
        set_unless_kept(
            level, pos,
            sc_default_state(is_mossy ? SC_BLOCK_MOSSY_COBBLESTONE : SC_BLOCK_COBBLESTONE));
    }
}

// A chest goes against exactly one wall. It faces away from it if that is a whole block, and if
// there is no other chest beside it.
static bool try_chest(sc_worldgen_level *level, sc_random *random, sc_pos pos) {
    sc_direction facing = SC_NORTH;
    int walls = 0;
    SC_EACH_HORIZONTAL (side) {
        sc_state near = sc_worldgen_beside(level, pos, side);
        walls += sc_state_has(near, SC_IS_SOLID);
        if (sc_state_has(near, SC_IS_OPAQUE_CUBE))
            facing = sc_opposite(side);
    }
    if (walls != 1 || !sc_worldgen_is_air(level, pos))
        return false;
    set_unless_kept(level, pos, sc_state_facing(sc_default_state(SC_BLOCK_CHEST), facing));
    sc_worldgen_set_loot(level, pos, "minecraft:chests/simple_dungeon", random);
    return true;
}

static bool place_dungeon(sc_worldgen_level *level, const void *settings, sc_random *random,
                          sc_pos origin) {
    static const char *const mobs[] = {"minecraft:skeleton", "minecraft:zombie", "minecraft:zombie",
                                       "minecraft:spider"};
    int32_t x_size = sc_random_below(random, 2) + 2, z_size = sc_random_below(random, 2) + 2;
    sc_block_box room = {sc_offset(origin, -x_size - 1, -1, -z_size - 1),
                         sc_offset(origin, x_size + 1, 4, z_size + 1)};
    if (!suits_dungeon(level, room))
        return false;
    for (int32_t x = room.low.x; x <= room.high.x; x++)
        for (int32_t y = room.high.y - 1; y >= room.low.y; y--)
            for (int32_t z = room.low.z; z <= room.high.z; z++)
                build_dungeon_block(level, random, room, (sc_pos){x, y, z});
    for (int chest = 0; chest < 2; chest++) {
        for (int tries = 0; tries < 3; tries++) {
            int32_t x = sc_random_inclusive(random, -x_size, x_size);
            if (try_chest(level, random,
                          sc_offset(origin, x, 0, sc_random_inclusive(random, -z_size, z_size))))
                break;
        }
    }
    set_unless_kept(level, origin, sc_default_state(SC_BLOCK_SPAWNER));
    if (sc_worldgen_is(level, origin, SC_BLOCK_SPAWNER))
        sc_worldgen_set_spawner(level, origin, mobs[sc_random_below(random, G_N_ELEMENTS(mobs))]);
    return true;
}

// By the distance from the middle along x and z, and the height above the water. Air is left alone.
static sc_block well_block(int32_t x, int32_t y, int32_t z) {
    int32_t ring = MAX(x, z);
    if (y <= 0)
        return y == -2 || x + z > 1 ? SC_BLOCK_SANDSTONE : y == 0 ? SC_BLOCK_WATER : SC_BLOCK_SAND;
    if (ring == 2)
        return y > 1 ? SC_BLOCK_AIR : x && z ? SC_BLOCK_SANDSTONE : SC_BLOCK_SANDSTONE_SLAB;
    if (y == 4)
        return ring == 0 ? SC_BLOCK_SANDSTONE : SC_BLOCK_SANDSTONE_SLAB;
    return x && z ? SC_BLOCK_SANDSTONE : SC_BLOCK_AIR;
}

static void bury_relic(sc_worldgen_level *level, sc_random *random, sc_pos middle) {
    int32_t spot = sc_random_below(random, 5);
    sc_pos pos = spot == 0 ? middle : sc_step(middle, sc_horizontal(spot));
    sc_worldgen_write(level, pos, sc_default_state(SC_BLOCK_SUSPICIOUS_SAND), SC_TELL_NEIGHBOURS);
    sc_nbt *tag = sc_worldgen_block_entity(level, pos);
    if (!tag)
        return;
    uint64_t packed =
        (uint64_t)pos.x << 38 | ((uint64_t)pos.z & 0x3FFFFFF) << 12 | ((uint64_t)pos.y & 0xFFF);
    sc_nbt_set(tag, "LootTable", sc_nbt_new_id(&level->arena, "archaeology/desert_well"));
    sc_nbt_set(tag, "LootTableSeed",
               sc_nbt_new_integer(&level->arena, SC_NBT_LONG, (int64_t)packed));
}

static bool place_well(sc_worldgen_level *level, const void *settings, sc_random *random,
                       sc_pos origin) {
    origin.y++;
    while (sc_worldgen_is_air(level, origin) && origin.y > level->min_y + 2)
        origin.y--;
    if (!sc_worldgen_is(level, origin, SC_BLOCK_SAND))
        return false;
    sc_block_box base = sc_block_box_around(sc_below(origin), 2, 0, 2),
                 box = {sc_below(base.low), sc_offset(origin, 2, 4, 2)};
    SC_EACH_POS (pos, base)
        if (sc_worldgen_is_air(level, pos) && sc_worldgen_is_air(level, sc_below(pos)))
            return false;
    SC_EACH_POS (pos, box) {
        sc_pos at = sc_pos_subtract(pos, origin);
        sc_block block = well_block(ABS(at.x), at.y, ABS(at.z));
        if (block != SC_BLOCK_AIR)
            sc_worldgen_set_block(level, pos, block);
    }
    bury_relic(level, random, sc_below(origin));
    bury_relic(level, random, sc_offset(origin, 0, -2, 0));
    return true;
}

static bool place_bonus_chest(sc_worldgen_level *level, const void *settings, sc_random *random,
                              sc_pos origin) {
    uint8_t orders[2][16];
    for (int axis = 0; axis < 2; axis++) {
        for (uint8_t i = 0; i < 16; i++)
            orders[axis][i] = i;
        sc_shuffle(random, orders[axis], 16, 1);
    }
    sc_state torch = sc_default_state(SC_BLOCK_TORCH);
    for (int i = 0; i < SC_COLUMNS; i++) {
        sc_pos pos = {(origin.x & ~15) + orders[0][i / 16], 0,
                      (origin.z & ~15) + orders[1][i % 16]};
        pos.y = sc_worldgen_height(level, SC_MOTION_BLOCKING_NO_LEAVES, pos.x, pos.z);
        if (sc_shapes[sc_state_collision[sc_worldgen_get_block(level, pos)]].box_count > 0)
            continue;
        sc_worldgen_set_block(level, pos, SC_BLOCK_CHEST);
        sc_worldgen_set_loot(level, pos, "minecraft:chests/spawn_bonus_chest", random);
        SC_EACH_HORIZONTAL (side)
            if (sc_worldgen_can_survive(level, sc_step(pos, side), torch))
                sc_worldgen_set_state(level, sc_step(pos, side), torch);
        return true;
    }
    return false;
}

static bool place_void_floor(sc_worldgen_level *level, const void *settings, sc_random *random,
                             sc_pos origin) {
    sc_pos middle = {8, origin.y + 3, 8};
    sc_block_box floor = sc_block_box_around(middle, 16, 0, 16);
    for (int32_t i = 0; i < SC_COLUMNS; i++) {
        sc_pos pos = {(origin.x & ~15) + i % 16, middle.y, (origin.z & ~15) + i / 16};
        if (sc_block_box_holds(floor, pos))
            sc_worldgen_set_block(
                level, pos, sc_pos_equal(pos, middle) ? SC_BLOCK_COBBLESTONE : SC_BLOCK_STONE);
    }
    return true;
}

const sc_feature_type sc_landmark_feature_types[] = {
    {"monster_room", NULL, place_dungeon},
    {"desert_well", NULL, place_well},
    {"bonus_chest", NULL, place_bonus_chest},
    {"void_start_platform", NULL, place_void_floor},
    {0},
};
