// A desert pyramid (DesertPyramidPiece). The building is in plans/desert_pyramid.txt. This file
// settles it, and adds the cellar's collapsed roof and its suspicious sand.
//
// Unverified: no capture holds its layout or its blocks. Both follow facts from SteelMC.
#include "worldgen/structures/built/temple.h"
#include "worldgen/structures/built/types.h"

enum { SIDE = 21, CHEST_FLAGS = 0xF, STAIRS_HAVE_SLIPPED = 1 << 4, MOST_CELLAR_SAND = 128 };

static const char *const flag_names[] = {"hasPlacedChest0", "hasPlacedChest1", "hasPlacedChest2",
                                         "hasPlacedChest3", "slipped",         NULL};

static const sc_block_box cellar_roof = {{14, 0, 11}, {18, 0, 15}};

// The parts that are filled with sand: the cellar, and its four doorways.
static const sc_block_box sand_filled[] = {
    {{14, -3, 11}, {18, -1, 15}}, {{13, -3, 13}, {19, -2, 13}}, {{16, -3, 10}, {16, -2, 16}}};

// Returns a random source that depends only on the seed and a position, so all chunks agree.
static sc_random random_at(const sc_piece_writer *writer, sc_pos world) {
    sc_random seeded = sc_random_seeded(SC_RANDOM_LEGACY, writer->level->world->seed);
    sc_random_factory factory = sc_random_fork_factory(&seeded);
    return sc_random_at(&factory, world.x, world.y, world.z);
}

// Packs a position as the game's BlockPos.asLong does: 26 bits of x, 26 of z and 12 of y.
static int64_t packed(sc_pos pos) {
    return (int64_t)(((uint64_t)pos.x & 0x3FFFFFF) << 38 | ((uint64_t)pos.z & 0x3FFFFFF) << 12 |
                     ((uint64_t)pos.y & 0xFFF));
}

// Places suspicious sand, whose loot is seeded by its position.
static void place_suspicious_sand(const sc_piece_writer *writer, sc_pos pos) {
    if (!sc_piece_writer_reaches(writer, pos))
        return;
    sc_pos world = sc_piece_writer_world(writer, pos);
    sc_arena *arena = &writer->level->arena;
    sc_worldgen_set_block(writer->level, world, SC_BLOCK_SUSPICIOUS_SAND);
    sc_nbt *sand = sc_worldgen_block_entity(writer->level, world);
    sc_nbt_set(sand, "LootTable", sc_nbt_new_id(arena, "archaeology/desert_pyramid"));
    sc_nbt_set(sand, "LootTableSeed", sc_nbt_new_integer(arena, SC_NBT_LONG, packed(world)));
}

// Makes the cellar's roof of sand and some sandstone, with one block of suspicious sand. The mix is
// drawn from the level's random source, and not from the structure's.
static void collapse_roof(const sc_piece_writer *writer) {
    SC_EACH_POS_YXZ (pos, cellar_roof) {
        bool holds = sc_random_float(writer->level->view.random) < 0.33F;
        sc_piece_writer_put(writer, pos,
                            sc_default_state(holds ? SC_BLOCK_SANDSTONE : SC_BLOCK_SAND));
    }
    sc_random random = random_at(writer, sc_piece_writer_world(writer, cellar_roof.low));
    int32_t x = sc_random_inclusive(&random, cellar_roof.low.x, cellar_roof.high.x);
    int32_t z = sc_random_inclusive(&random, cellar_roof.low.z, cellar_roof.high.z);
    place_suspicious_sand(writer, (sc_pos){x, cellar_roof.low.y, z});
}

static bool is_sand_filled(sc_pos pos) {
    for (size_t i = 0; i < G_N_ELEMENTS(sand_filled); i++)
        if (sc_block_box_contains(sand_filled[i], pos))
            return true;
    return false;
}

// Fills the cellar with sand, five to seven blocks of it suspicious. The places are listed by the
// world's y, z and x, and are shuffled alike in every chunk.
static void fill_cellar(const sc_piece_writer *writer, sc_block_box box) {
    sc_pos places[MOST_CELLAR_SAND];
    uint8_t order[MOST_CELLAR_SAND];
    int count = 0;
    for (int32_t y = box.low.y + sand_filled[0].low.y; y < box.low.y; y++) {
        sc_block_box layer = {{box.low.x, y, box.low.z}, {box.high.x, y, box.high.z}};
        SC_EACH_POS (world, layer) {
            places[count] = sc_piece_writer_local(writer, world);
            order[count] = (uint8_t)count;
            if (is_sand_filled(places[count]))
                count++;
        }
    }
    sc_random random = random_at(writer, sc_block_box_centre(box));
    sc_shuffle_bytes(order, count, &random);
    int32_t suspicious = sc_random_inclusive(&random, 5, 7);
    for (int i = 0; i < count; i++)
        if (i < suspicious)
            place_suspicious_sand(writer, places[order[i]]);
        else
            sc_piece_writer_put(writer, places[order[i]], sc_default_state(SC_BLOCK_SAND));
}

static int32_t lowest_ground(const sc_piece_context *context, sc_block_box box) {
    int32_t lowest = INT32_MAX;
    for (int32_t x = box.low.x; x <= box.high.x; x++)
        for (int32_t z = box.low.z; z <= box.high.z; z++) {
            int32_t ground = sc_settling_height(context, SC_MOTION_BLOCKING_NO_LEAVES, x, z);
            lowest = MIN(lowest, ground);
        }
    return lowest;
}

static void place(sc_structure_piece *piece, sc_piece_context *context) {
    sc_temple *temple = piece->data;
    // Every chunk draws this, though only the first uses it.
    int32_t sunk_by = sc_random_below(context->random, 3);
    if (context->is_patch)
        sunk_by = sc_random_below(sc_settling_random(context), 3);
    if (temple->ground_y < 0)
        sc_settle_temple(piece, lowest_ground(context, piece->box), sunk_by);
    sc_piece_writer writer = sc_piece_writer_for(piece, context);
    uint32_t slip = sc_random_bool(writer.level->view.random) ? STAIRS_HAVE_SLIPPED : 0;
    temple->flags = sc_place_plan(&writer, context->config, temple->flags | slip) & CHEST_FLAGS;
    collapse_roof(&writer);
    fill_cellar(&writer, piece->box);
}

static void load(sc_structure_piece *piece, const sc_nbt *saved) {
    int32_t ground_y = sc_saved_height(sc_nbt_integer(saved, "HPos", -1));
    const sc_nbt *box = sc_nbt_get(saved, "BB", SC_NBT_INT_ARRAY);
    if (ground_y < 0 || !box || box->count != 6)
        return;
    int32_t floor_y = sc_saved_height((int32_t)sc_load_big_endian(box->bytes + 4, 4));
    sc_settle_temple(piece, ground_y, ground_y - floor_y);
    SC_EACH_BIT (flag, CHEST_FLAGS)
        if (sc_nbt_integer(saved, flag_names[flag], 0))
            ((sc_temple *)piece->data)->flags |= 1U << flag;
}

static const sc_temple_design design = {.piece = {"tedp", sizeof(sc_temple), place, sc_save_temple},
                                        .size = {SIDE, 15, SIDE},
                                        .needs_dry_corners = true,
                                        .plans = sc_desert_pyramid_plans,
                                        .flag_names = flag_names,
                                        .saved_flags = CHEST_FLAGS};

static const void *read_config(const sc_structure_reader *reader) {
    return sc_read_temple(reader, &design);
}

static bool lay_out(sc_layout *layout) {
    return sc_lay_out_temple(layout, &design);
}

const sc_structure_type sc_desert_pyramid = {.name = "desert_pyramid",
                                             .load_piece = load,
                                             .read = read_config,
                                             .lay_out = lay_out,
                                             .reach_blocks = SIDE,
                                             .biome_column = {true, 8, 8}};
