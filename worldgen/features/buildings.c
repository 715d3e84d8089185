// The small buildings that are features rather than structures: monster rooms (dungeons), desert
// wells, the bonus chest and the void start platform.
#include "worldgen/features/types.h"

static bool is_solid(const sc_worldgen_level *level, sc_pos pos) {
    return sc_state_has(sc_worldgen_get_block(level, pos), SC_IS_SOLID);
}

static void set_if_replaceable(sc_worldgen_level *level, sc_pos pos, sc_state state) {
    if (!sc_worldgen_tagged(level, pos, SC_TAG_FEATURES_CANNOT_REPLACE))
        sc_worldgen_set_state(level, pos, state);
}

// Whether the column is on the edge of `room`, a box that includes the walls, floor and ceiling.
static bool is_wall(sc_block_box room, int32_t x, int32_t z) {
    return x == room.low.x || x == room.high.x || z == room.low.z || z == room.high.z;
}

// A room needs a solid floor and ceiling, and from one to five openings of two air blocks at the
// foot of its walls.
static bool can_hold_monster_room(const sc_worldgen_level *level, sc_block_box room) {
    int32_t openings = 0, y = room.low.y;
    for (int32_t x = room.low.x; x <= room.high.x; x++) {
        for (int32_t z = room.low.z; z <= room.high.z; z++) {
            if (!is_solid(level, (sc_pos){x, y, z}) ||
                !is_solid(level, (sc_pos){x, room.high.y, z}))
                return false;
            openings += is_wall(room, x, z) && sc_worldgen_is_air(level, (sc_pos){x, y + 1, z}) &&
                        sc_worldgen_is_air(level, (sc_pos){x, y + 2, z});
        }
    }
    return openings >= 1 && openings <= 5;
}

// Clears the inside, sparing chests and spawners. Walls and floor replace only solid blocks, and
// become air where nothing solid is under them. Three floor blocks in four are mossy.
static void place_monster_room_block(sc_worldgen_level *level, sc_random *random, sc_block_box room,
                                     sc_pos pos) {
    sc_state air = sc_default_state(SC_BLOCK_CAVE_AIR);
    bool is_floor = pos.y == room.low.y, is_chest = sc_worldgen_is(level, pos, SC_BLOCK_CHEST);
    if (!is_floor && !is_wall(room, pos.x, pos.z)) {
        if (!is_chest && !sc_worldgen_is(level, pos, SC_BLOCK_SPAWNER))
            set_if_replaceable(level, pos, air);
    } else if (pos.y >= level->min_y && !is_solid(level, sc_below(pos))) {
        sc_worldgen_set_state(level, pos, air);
    } else if (is_solid(level, pos) && !is_chest) {
        bool is_mossy = is_floor && sc_random_below(random, 4) != 0;
        set_if_replaceable(
            level, pos,
            sc_default_state(is_mossy ? SC_BLOCK_MOSSY_COBBLESTONE : SC_BLOCK_COBBLESTONE));
    }
}

// Places a chest if the position is air and has exactly one solid block beside it. The chest faces
// away from that block if it is a whole opaque cube, and otherwise north.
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
    set_if_replaceable(level, pos, sc_state_facing(sc_default_state(SC_BLOCK_CHEST), facing));
    sc_worldgen_set_loot(level, pos, "minecraft:chests/simple_dungeon", random);
    return true;
}

// monster_room (MonsterRoomFeature): a cobblestone room with a spawner and up to two chests, each
// of which gets three tries.
static bool place_monster_room(sc_worldgen_level *level, const void *config, sc_random *random,
                               sc_pos origin) {
    static const char *const mobs[] = {"minecraft:skeleton", "minecraft:zombie", "minecraft:zombie",
                                       "minecraft:spider"};
    int32_t x_size = sc_random_below(random, 2) + 2, z_size = sc_random_below(random, 2) + 2;
    sc_block_box room = {sc_offset(origin, -x_size - 1, -1, -z_size - 1),
                         sc_offset(origin, x_size + 1, 4, z_size + 1)};
    if (!can_hold_monster_room(level, room))
        return false;
    for (int32_t x = room.low.x; x <= room.high.x; x++)
        for (int32_t y = room.high.y - 1; y >= room.low.y; y--)
            for (int32_t z = room.low.z; z <= room.high.z; z++)
                place_monster_room_block(level, random, room, (sc_pos){x, y, z});
    for (int chest = 0; chest < 2; chest++) {
        for (int tries = 0; tries < 3; tries++) {
            int32_t x = sc_random_inclusive(random, -x_size, x_size);
            if (try_chest(level, random,
                          sc_offset(origin, x, 0, sc_random_inclusive(random, -z_size, z_size))))
                break;
        }
    }
    set_if_replaceable(level, origin, sc_default_state(SC_BLOCK_SPAWNER));
    if (sc_worldgen_is(level, origin, SC_BLOCK_SPAWNER))
        sc_worldgen_set_spawner(level, origin, mobs[sc_random_below(random, G_N_ELEMENTS(mobs))]);
    return true;
}

// The block of a desert well, by its distances from the middle along x and z and its height above
// the water. Air means that the position is left alone.
static sc_block well_block(int32_t x, int32_t y, int32_t z) {
    int32_t ring = MAX(x, z);
    // The base, with a plus of water over a plus of sand.
    if (y <= 0) {
        if (y == -2 || x + z > 1)
            return SC_BLOCK_SANDSTONE;
        return y == 0 ? SC_BLOCK_WATER : SC_BLOCK_SAND;
    }
    // The rim, with a slab in the middle of each side.
    if (ring == 2) {
        if (y > 1)
            return SC_BLOCK_AIR;
        return x && z ? SC_BLOCK_SANDSTONE : SC_BLOCK_SANDSTONE_SLAB;
    }
    // The roof, and the four posts under it.
    if (y == 4)
        return ring == 0 ? SC_BLOCK_SANDSTONE : SC_BLOCK_SANDSTONE_SLAB;
    return x && z ? SC_BLOCK_SANDSTONE : SC_BLOCK_AIR;
}

// Puts suspicious sand at one of the five blocks of the plus around `middle`. Its loot seed is its
// position, packed as BlockPos.asLong does.
static void place_suspicious_sand(sc_worldgen_level *level, sc_random *random, sc_pos middle) {
    int32_t spot = sc_random_below(random, 5);
    sc_pos pos = spot == 0 ? middle : sc_step(middle, sc_horizontal(spot));
    sc_worldgen_write(level, pos, sc_default_state(SC_BLOCK_SUSPICIOUS_SAND), SC_UPDATE_NEIGHBOURS);
    sc_nbt *tag = sc_worldgen_block_entity(level, pos);
    if (!tag)
        return;
    uint64_t packed =
        (uint64_t)pos.x << 38 | ((uint64_t)pos.z & 0x3FFFFFF) << 12 | ((uint64_t)pos.y & 0xFFF);
    sc_nbt_set(tag, "LootTable", sc_nbt_new_id(&level->arena, "archaeology/desert_well"));
    sc_nbt_set(tag, "LootTableSeed",
               sc_nbt_new_integer(&level->arena, SC_NBT_LONG, (int64_t)packed));
}

// desert_well: it needs sand, and no hollow two blocks deep under its base.
//
// Unverified: no capture holds a desert well. It rests on the project's own tests.
static bool place_desert_well(sc_worldgen_level *level, const void *config, sc_random *random,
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
    place_suspicious_sand(level, random, sc_below(origin));
    place_suspicious_sand(level, random, sc_offset(origin, 0, -2, 0));
    return true;
}

// bonus_chest: tries the chunk's columns with x and z each shuffled, and puts a chest, with torches
// around it, on the first whose surface has no collision box.
//
// Unverified: no capture is compared with a bonus chest. It rests on the project's own tests.
static bool place_bonus_chest(sc_worldgen_level *level, const void *config, sc_random *random,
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

// void_start_platform: this chunk's share of a 33 by 33 stone platform around x = z = 8.
//
// Unverified: no capture holds the platform. It rests on the project's own tests.
static bool place_void_start_platform(sc_worldgen_level *level, const void *config,
                                      sc_random *random, sc_pos origin) {
    sc_pos middle = {8, origin.y + 3, 8};
    sc_block_box floor = sc_block_box_around(middle, 16, 0, 16);
    for (int32_t i = 0; i < SC_COLUMNS; i++) {
        sc_pos pos = {(origin.x & ~15) + i % 16, middle.y, (origin.z & ~15) + i / 16};
        if (sc_block_box_contains(floor, pos))
            sc_worldgen_set_block(
                level, pos, sc_pos_equal(pos, middle) ? SC_BLOCK_COBBLESTONE : SC_BLOCK_STONE);
    }
    return true;
}

const sc_feature_type sc_building_feature_types[] = {
    {"monster_room", NULL, place_monster_room},
    {"desert_well", NULL, place_desert_well},
    {"bonus_chest", NULL, place_bonus_chest},
    {"void_start_platform", NULL, place_void_start_platform},
    {0},
};
