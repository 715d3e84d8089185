// Placing a mineshaft's pieces. Nearly every block depends on the rock around it, so these are code
// and not room plans.
//
// Many draws are made only if a test of the blocks passes, and others before the test. The order of
// the operands in each condition is therefore behaviour.
#include "worldgen/structures/built/mineshaft.h"

// How far a corridor's pillar reaches down for the ground, and its chain up for the roof.
enum { LONGEST_PILLAR = 21, LONGEST_CHAIN = 51 };

typedef struct {
    sc_piece_writer writer;
    const sc_mineshaft_config *config;
} mineshaft_writer;

// Returns whether there is a liquid on any face of the box.
static bool touches_liquid(const sc_worldgen_level *level, sc_block_box shell) {
    SC_EACH_POS_YXZ (pos, shell) {
        if (sc_is_liquid(sc_worldgen_get_block(level, pos)))
            return true;
        bool is_inside = pos.x > shell.low.x && pos.x < shell.high.x && pos.y > shell.low.y &&
                         pos.y < shell.high.y;
        // Skip to the far face.
        if (is_inside && pos.z < shell.high.z)
            pos.z = shell.high.z - 1;
    }
    return false;
}

// Sets up `work`. Returns false if this chunk's part of the piece is left out, because it is in a
// blocking biome or touches a liquid. The game calls that isInInvalidLocation.
static bool start_work(mineshaft_writer *work, const sc_structure_piece *piece,
                       const sc_piece_context *context) {
    *work = (mineshaft_writer){sc_piece_writer_for(piece, context), context->config};
    sc_block_box shell = sc_block_box_overlap(sc_block_box_grow(piece->box, 1), context->clip);
    sc_pos sum = sc_pos_add(shell.low, shell.high);
    sc_biome_id biome =
        sc_worldgen_biome(work->writer.level, (sc_pos){sum.x / 2, sum.y / 2, sum.z / 2});
    return !sc_biome_set_holds(&work->config->blocking_biomes, biome) &&
           !touches_liquid(work->writer.level, shell);
}

// Places a state, but not over the wood and chains of other pieces.
static void put_state(const mineshaft_writer *work, sc_pos pos, sc_state state) {
    sc_block found = sc_state_block[sc_piece_writer_get(&work->writer, pos)];
    if (found != work->config->planks && found != work->config->log &&
        found != work->config->fence && found != SC_BLOCK_IRON_CHAIN)
        sc_piece_writer_put(&work->writer, pos, state);
}

static void put(const mineshaft_writer *work, sc_pos pos, sc_block block) {
    put_state(work, pos, sc_default_state(block));
}

static void fill(const mineshaft_writer *work, sc_block_box box, sc_block block) {
    sc_block_box part = sc_block_box_overlap(box, work->writer.clip);
    SC_EACH_POS_YXZ (pos, part)
        put(work, pos, block);
}

static void dig(const mineshaft_writer *work, sc_block_box box) {
    fill(work, box, SC_BLOCK_CAVE_AIR);
}

// The game's isInterior: the block above is in this chunk, and below the top of the terrain.
static bool is_underground(const mineshaft_writer *work, sc_pos pos) {
    sc_pos above = sc_piece_writer_world(&work->writer, sc_above(pos));
    return sc_piece_writer_reaches(&work->writer, sc_above(pos)) &&
           above.y < sc_worldgen_height(work->writer.level, SC_OCEAN_FLOOR_WG, above.x, above.z);
}

// Lays planks wherever the floor of a piece underground is missing.
static void bridge_gaps(const mineshaft_writer *work, int32_t width, int32_t length) {
    sc_block_box floor = {{0, -1, 0}, {width - 1, -1, length - 1}};
    sc_worldgen_level *level = work->writer.level;
    SC_EACH_POS_YXZ (pos, floor) {
        sc_pos world = sc_piece_writer_world(&work->writer, pos);
        if (is_underground(work, pos) &&
            !sc_face_sturdy(sc_worldgen_get_block(level, world), SC_UP))
            sc_worldgen_set_block(level, world, work->config->planks);
    }
}

// Digs the upper half of an ellipsoid. The game works in floats and in the world's coordinates, so
// a dome far from the origin is a rougher one.
static void dig_dome(const mineshaft_writer *work, sc_block_box dome) {
    sc_pos size = sc_block_box_size(dome);
    float half_x = (float)size.x / 2, half_z = (float)size.z / 2;
    float middle_x = (float)dome.low.x + half_x, middle_z = (float)dome.low.z + half_z;
    SC_EACH_POS_YXZ (pos, dome) {
        float x = ((float)pos.x - middle_x) / half_x, z = ((float)pos.z - middle_z) / half_z;
        float y = (float)(pos.y - dome.low.y) / (float)size.y;
        if (x * x + y * y + z * z <= 1.05F)
            put(work, sc_piece_writer_local(&work->writer, pos), SC_BLOCK_CAVE_AIR);
    }
}

void sc_place_mineshaft_room(sc_structure_piece *piece, sc_piece_context *context) {
    mineshaft_writer work;
    if (!start_work(&work, piece, context))
        return;
    const sc_mineshaft_piece *shaft = piece->data;
    sc_pos size = sc_block_box_size(piece->box);
    dig(&work, (sc_block_box){{0, 1, 0}, {size.x - 1, 3, size.z - 1}});
    for (int i = 0; i < shaft->room.entrance_count; i++) {
        sc_block_box entrance = {
            sc_piece_writer_local(&work.writer, shaft->room.entrances[i].low),
            sc_piece_writer_local(&work.writer, shaft->room.entrances[i].high)};
        entrance.low.y = entrance.high.y - 2;
        dig(&work, entrance);
    }
    dig_dome(&work, (sc_block_box){sc_offset(piece->box.low, 0, 4, 0), piece->box.high});
}

void sc_place_mineshaft_crossing(sc_structure_piece *piece, sc_piece_context *context) {
    mineshaft_writer work;
    if (!start_work(&work, piece, context))
        return;
    int32_t height = sc_block_box_size(piece->box).y;
    for (int32_t y = 0; y < height; y += 4) {
        dig(&work, (sc_block_box){{1, y, 0}, {3, y + 2, 4}});
        dig(&work, (sc_block_box){{0, y, 1}, {4, y + 2, 3}});
    }
    // A crossing of two floors has a hole between them.
    if (height > 3)
        dig(&work, (sc_block_box){{1, 3, 1}, {3, 3, 3}});
    // Each of the four pillars stands only if there is a roof for it to hold.
    for (int32_t x = 1; x < 4; x += 2)
        for (int32_t z = 1; z < 4; z += 2)
            if (!sc_piece_writer_is_air(&work.writer, (sc_pos){x, height, z}))
                fill(&work, (sc_block_box){{x, 0, z}, {x, height - 1, z}}, work.config->planks);
    bridge_gaps(&work, 5, 5);
}

void sc_place_mineshaft_stairs(sc_structure_piece *piece, sc_piece_context *context) {
    static const int32_t floors[] = {5, 5, 4, 3, 2, 1, 1, 0, 0},
                         roofs[] = {7, 7, 7, 6, 5, 4, 3, 2, 2};
    mineshaft_writer work;
    if (!start_work(&work, piece, context))
        return;
    for (int32_t z = 0; z < (int32_t)G_N_ELEMENTS(floors); z++)
        dig(&work, (sc_block_box){{0, floors[z], z}, {2, roofs[z], z}});
}

static float draw(const mineshaft_writer *work) {
    return sc_random_float(work->writer.random);
}

static void hang_torch(const mineshaft_writer *work, sc_pos pos, sc_direction facing) {
    if (draw(work) < 0.05F)
        put_state(work, pos, sc_state_facing(sc_default_state(SC_BLOCK_WALL_TORCH), facing));
}

// Places a support, unless part of the roof is missing: two fence posts under a beam of planks. One
// in four lacks the middle of its beam, and the others may have torches.
static void place_support(const mineshaft_writer *work, int32_t z) {
    for (int32_t x = 0; x < 3; x++)
        if (sc_piece_writer_is_air(&work->writer, (sc_pos){x, 3, z}))
            return;
    sc_state fence = sc_default_state(work->config->fence);
    for (int32_t x = 0; x < 3; x += 2) {
        sc_state post = sc_state_with_flag(fence, x ? SC_PROPERTY_EAST : SC_PROPERTY_WEST, true);
        put_state(work, (sc_pos){x, 0, z}, post);
        put_state(work, (sc_pos){x, 1, z}, post);
        put(work, (sc_pos){x, 2, z}, work->config->planks);
    }
    if (sc_one_in(work->writer.random, 4))
        return;
    put(work, (sc_pos){1, 2, z}, work->config->planks);
    hang_torch(work, (sc_pos){1, 2, z - 1}, SC_SOUTH);
    hang_torch(work, (sc_pos){1, 2, z + 1}, SC_NORTH);
}

// Counts the sturdy faces around a block.
static int count_sturdy_neighbours(const mineshaft_writer *work, sc_pos pos) {
    int holds = 0;
    sc_pos world = sc_piece_writer_world(&work->writer, pos);
    SC_EACH_SIDE (side) {
        sc_pos beside = sc_piece_writer_local(&work->writer, sc_step(world, side));
        if (sc_face_sturdy(sc_piece_writer_get(&work->writer, beside), sc_opposite(side)))
            holds++;
    }
    return holds;
}

// Tries cobwebs in both upper corners, one and two blocks to each side of a support.
static void place_cobwebs(const mineshaft_writer *work, int32_t support_z) {
    static const struct {
        int32_t offset;
        float chance;
    } rows[] = {{-1, 0.1F}, {1, 0.1F}, {-2, 0.05F}, {2, 0.05F}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        for (int32_t x = 0; x <= 2; x += 2) {
            sc_pos pos = {x, 2, support_z + rows[i].offset};
            if (is_underground(work, pos) && draw(work) < rows[i].chance &&
                count_sturdy_neighbours(work, pos) >= 2)
                put(work, pos, SC_BLOCK_COBWEB);
        }
    }
}

// With a chance of 1 in 100, places a rail and a minecart with a chest.
static void place_chest_minecart(const mineshaft_writer *work, sc_pos pos) {
    const sc_piece_writer *writer = &work->writer;
    sc_pos world = sc_piece_writer_world(writer, pos);
    if (!sc_one_in(writer->random, 100) || !sc_piece_writer_reaches(writer, pos) ||
        !sc_worldgen_is_air(writer->level, world) ||
        sc_worldgen_is_air(writer->level, sc_below(world)))
        return;
    bool lies_across = !sc_random_bool(writer->random);
    put_state(work, pos,
              sc_state_with(sc_default_state(SC_BLOCK_RAIL), SC_PROPERTY_SHAPE, lies_across));
    sc_arena *arena = &writer->level->arena;
    sc_nbt *cart = sc_worldgen_add_entity(writer->level, "chest_minecart", sc_centre_of(world));
    sc_nbt_set(cart, "LootTable", sc_nbt_new_id(arena, "chests/abandoned_mineshaft"));
    sc_nbt_set(cart, "LootTableSeed",
               sc_nbt_new_integer(arena, SC_NBT_LONG, sc_random_long(writer->random)));
}

static void furnish_section(const mineshaft_writer *work, sc_mineshaft_piece *shaft,
                            int32_t support_z) {
    place_support(work, support_z);
    place_cobwebs(work, support_z);
    place_chest_minecart(work, (sc_pos){2, 0, support_z - 1});
    place_chest_minecart(work, (sc_pos){0, 0, support_z + 1});
    if (!shaft->corridor.has_spiders || shaft->corridor.has_spawner)
        return;
    sc_pos spawner = {1, 0, support_z - 1 + sc_random_below(work->writer.random, 3)};
    shaft->corridor.has_spawner =
        is_underground(work, spawner) &&
        sc_piece_writer_spawner(&work->writer, spawner, "minecraft:cave_spider");
}

// Returns how far down the first block that can bear a pillar is, or 0 if something else comes
// first.
static int32_t find_footing(const sc_worldgen_level *level, sc_pos pos) {
    for (int32_t distance = 1; distance <= LONGEST_PILLAR; distance++) {
        sc_state state = sc_worldgen_get_block(level, sc_step_by(pos, SC_DOWN, distance));
        if (!sc_is_replaceable_by_structures(state) || sc_state_is(state, SC_BLOCK_LAVA))
            return sc_face_sturdy(state, SC_UP) ? distance : 0;
        if (pos.y - distance <= level->min_y + 1)
            break;
    }
    return 0;
}

// A chain does not hang from a falling block. Suspicious sand and gravel do not count as such.
static bool holds_chain(sc_state state) {
    bool is_loose = (sc_family_of(state) == SC_FAMILY_FALLING ||
                     sc_family_of(state) == SC_FAMILY_CONCRETE_POWDER) &&
                    !sc_has_property(state, SC_PROPERTY_DUSTED);
    return sc_has_support_type(state, SC_SUPPORT_CENTER_DOWN) && !is_loose;
}

// Returns how far up the first block that can hold a chain is, or 0 if something else comes first.
static int32_t find_anchor(const sc_worldgen_level *level, sc_pos pos) {
    for (int32_t distance = 1; distance <= LONGEST_CHAIN; distance++) {
        sc_state state = sc_worldgen_get_block(level, sc_step_by(pos, SC_UP, distance));
        if (!sc_is_replaceable_by_structures(state))
            return holds_chain(state) ? distance : 0;
    }
    return 0;
}

// A plank of the floor stands on a pillar of logs or hangs from a chain, whichever is shorter.
static void support_plank(const mineshaft_writer *work, sc_pos plank) {
    if (!sc_state_is(sc_piece_writer_get(&work->writer, plank), work->config->planks))
        return;
    sc_worldgen_level *level = work->writer.level;
    sc_pos pos = sc_piece_writer_world(&work->writer, plank);
    int32_t footing = find_footing(level, pos), anchor = find_anchor(level, pos);
    if (footing && (!anchor || footing <= anchor)) {
        for (int32_t distance = footing - 1; distance > 0; distance--)
            sc_worldgen_set_block(level, sc_step_by(pos, SC_DOWN, distance), work->config->log);
    } else if (anchor) {
        sc_worldgen_set_block(level, sc_above(pos), work->config->fence);
        for (int32_t distance = 2; distance < anchor; distance++)
            sc_worldgen_set_block(level, sc_step_by(pos, SC_UP, distance), SC_BLOCK_IRON_CHAIN);
    }
}

static void lay_rails(const mineshaft_writer *work, int32_t length) {
    for (sc_pos pos = {1, 0, 0}; pos.z < length; pos.z++)
        if (sc_state_has(sc_piece_writer_get(&work->writer, sc_below(pos)), SC_IS_OPAQUE_CUBE) &&
            draw(work) < (is_underground(work, pos) ? 0.7F : 0.9F))
            put(work, pos, SC_BLOCK_RAIL);
}

// Returns whether the context's chunk would place the spawner, whatever it drew.
static bool is_sure_to_place_spawner(const sc_structure_piece *piece,
                                     const sc_piece_context *context) {
    mineshaft_writer work;
    if (!start_work(&work, piece, context))
        return false;
    for (int32_t section = 0;
         section < ((const sc_mineshaft_piece *)piece->data)->corridor.sections; section++) {
        int places = 0;
        for (int32_t z = 1; z <= 3; z++)
            if (is_underground(&work, (sc_pos){1, 0, section * SC_MINESHAFT_SECTION_BLOCKS + z}))
                places++;
        if (places == 3)
            return true;
    }
    return false;
}

// In the game, a corridor's one cave spider spawner goes to the first chunk that finds room for it.
// In patch order no chunk is first, so they agree on one: of the chunks that neighbour all the
// corridor's chunks, the first that is sure to have room. If there is none, each chunk tries.
static bool spawner_is_in_another_chunk(const sc_structure_piece *piece,
                                        const sc_piece_context *context) {
    sc_chunk_pos low = sc_chunk_of(piece->box.low), high = sc_chunk_of(piece->box.high);
    sc_piece_context other = *context;
    for (int32_t x = MAX(low.x, high.x - 1); x <= MIN(high.x, low.x + 1); x++)
        for (int32_t z = MAX(low.z, high.z - 1); z <= MIN(high.z, low.z + 1); z++) {
            other.chunk = (sc_chunk_pos){x, z};
            other.clip = sc_chunk_block_box(other.chunk, context->clip.low.y, context->clip.high.y);
            if (is_sure_to_place_spawner(piece, &other))
                return !sc_chunk_pos_equal(other.chunk, context->chunk);
        }
    return false;
}

// A mineshaft's start may be many chunks from a corridor, and is not always saved again once the
// corridor has its spawner. The spawner itself is the surer record.
static bool holds_spawner(const mineshaft_writer *work, int32_t length) {
    for (int32_t z = 0; z < length; z++)
        if (sc_worldgen_is(work->writer.level,
                           sc_piece_writer_world(&work->writer, (sc_pos){1, 0, z}),
                           SC_BLOCK_SPAWNER))
            return true;
    return false;
}

void sc_place_mineshaft_corridor(sc_structure_piece *piece, sc_piece_context *context) {
    mineshaft_writer work;
    if (!start_work(&work, piece, context))
        return;
    sc_mineshaft_piece *shaft = piece->data;
    int32_t length = shaft->corridor.sections * SC_MINESHAFT_SECTION_BLOCKS;
    sc_block_box way = {{0, 0, 0}, {2, 1, length - 1}}, roof = {{0, 2, 0}, {2, 2, length - 1}};
    if (context->is_patch && shaft->corridor.has_spiders)
        shaft->corridor.has_spawner = spawner_is_in_another_chunk(piece, context);
    if (context->follows_save && shaft->corridor.has_spiders)
        shaft->corridor.has_spawner |= holds_spawner(&work, length);
    dig(&work, way);
    SC_EACH_POS_YXZ (pos, roof)
        if (draw(&work) <= 0.8F)
            put(&work, pos, SC_BLOCK_CAVE_AIR);
    if (shaft->corridor.has_spiders)
        SC_EACH_POS_YXZ (pos, way)
            if (draw(&work) <= 0.6F && is_underground(&work, pos))
                put(&work, pos, SC_BLOCK_COBWEB);
    for (int32_t z = 2; z < length; z += SC_MINESHAFT_SECTION_BLOCKS)
        furnish_section(&work, shaft, z);
    bridge_gaps(&work, 3, length);
    // The floor is held up under the first support and the last.
    support_plank(&work, (sc_pos){0, -1, 2});
    support_plank(&work, (sc_pos){2, -1, 2});
    if (shaft->corridor.sections > 1) {
        support_plank(&work, (sc_pos){0, -1, length - 3});
        support_plank(&work, (sc_pos){2, -1, length - 3});
    }
    if (shaft->corridor.has_rails)
        lay_rails(&work, length);
}
