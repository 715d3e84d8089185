// Each plant feature, placer and decorator alone on flat ground. The exact counts are worked out
// from the shapes. The captures check the order of draws.
#include "tests/worldgen/feature_rows.h"

#define MEADOW                                                                                     \
    { SC_BLOCK_GRASS_BLOCK, SC_BLOCK_AIR, SC_BLOCK_AIR, GROUND_Y }
#define SEA                                                                                        \
    { SC_BLOCK_SAND, SC_BLOCK_WATER, SC_BLOCK_AIR, GROUND_Y }
#define ROCK                                                                                       \
    { SC_BLOCK_STONE, SC_BLOCK_STONE, SC_BLOCK_STONE, GROUND_Y }
#define ON(block)                                                                                  \
    { SC_BLOCK_##block, SC_BLOCK_AIR, SC_BLOCK_AIR, GROUND_Y }
#define CRAMPED                                                                                    \
    { SC_BLOCK_STONE, SC_BLOCK_AIR, SC_BLOCK_STONE, ROOF_Y - 7 }
#define ALOFT                                                                                      \
    { SC_BLOCK_STONE, SC_BLOCK_AIR, SC_BLOCK_AIR, 312 }
#define UNDER(block)                                                                               \
    { SC_BLOCK_STONE, SC_BLOCK_AIR, SC_BLOCK_##block, ROOF_Y - 1 }

#define TRUNK(type, height, more)                                                                  \
    "'trunk_placer':{'type':'" type "_trunk_placer','base_height':" #height                        \
    ",'height_rand_a':0,'height_rand_b':0" more "}"
#define FOLIAGE(type, radius, offset, more)                                                        \
    "'foliage_placer':{'type':'" type "_foliage_placer','radius':" #radius                         \
    ",'offset':" #offset more "}"
#define SIZED_TREE(trunk, foliage, decorators, size)                                               \
    FEATURE("tree", trunk "," foliage ",'decorators':[" decorators "],'minimum_size':{" size       \
                          "},'trunk_provider':" JUST("oak_log") ",'foliage_provider':" JUST(       \
                              "oak_leaves") ",'below_trunk_provider':" JUST("dirt"))
#define TWO_LAYERS "'type':'two_layers_feature_size'"
#define TREE(trunk, foliage, decorators) SIZED_TREE(trunk, foliage, decorators, TWO_LAYERS)

#define POLE TRUNK("straight", 8, "")
#define TOWER TRUNK("giant", 6, "")
#define TUFT FOLIAGE("random_spread", 1, 0, ",'foliage_height':1,'leaf_placement_attempts':1")
#define PARASOL FOLIAGE("acacia", 2, 0, "")
#define BARE(trunk) TREE(trunk, TUFT, "")
#define CROWNED(foliage) TREE(POLE, foliage, "")
#define DECORATED(decorator) TREE(POLE, PARASOL, "{'type':" decorator "}")
#define A_POLE "dirt:1 oak_log:8 "
#define A_PARASOL A_POLE "oak_leaves:29 "

#define CHERRY_CROWN(hanging)                                                                      \
    FOLIAGE("cherry", 4, 0,                                                                        \
            ",'height':5,'wide_bottom_layer_hole_chance':0,'corner_hole_chance':0,"                \
            "'hanging_leaves_chance':" #hanging ",'hanging_leaves_extension_chance':0")
#define MANGROVE                                                                                   \
    BARE(POLE ",'root_placer':{'type':'mangrove_root_placer','trunk_offset_y':2,"                  \
              "'root_provider':" JUST(                                                             \
                  "mangrove_roots") ",'above_root_placement':{"                                    \
                                    "'above_root_placement_chance':1,'above_root_provider':" JUST( \
                                        "moss_carpet") "},'mangrove_root_placement':{'can_grow_"   \
                                                       "through':[],'max_root_length':15,"         \
                                                       "'max_root_width':8,'muddy_roots_in':'mud'" \
                                                       ",'random_skew_chance':0.2,"                \
                                                       "'muddy_roots_provider':" JUST(             \
                                                           "muddy_mangrove_roots") "}}")
#define MUSHROOM(colour, radius)                                                                   \
    FEATURE(                                                                                       \
        "huge_" colour "_mushroom",                                                                \
        "'can_place_on':{'type':'matching_blocks','blocks':'mycelium'},'foliage_radius':" #radius  \
        ",'cap_provider':" JUST(colour                                                             \
                                "_mushroom_block") ",'stem_provider':" JUST("mushroom_stem"))
#define FUNGUS(hat, planted)                                                                       \
    FEATURE("huge_fungus",                                                                         \
            "'valid_base_block':{'Name':'crimson_nylium'},'stem_state':{'Name':'crimson_stem'},"   \
            "'hat_state':{'Name':'" hat "'},'decor_state':{'Name':'shroomlight'},"                 \
            "'replaceable_blocks':{'type':'true'},'planted':" #planted)
#define ROOT_SYSTEM(highest)                                                                       \
    FEATURE(                                                                                       \
        "root_system",                                                                             \
        "'feature':" ONE(                                                                          \
            "azalea") ",'allowed_tree_position':{'type':'replaceable'},"                           \
                      "'required_vertical_space_for_tree':3,'allowed_vertical_water_for_tree':1,"  \
                      "'root_column_max_height':" #highest ",'level_test_distance':4,"             \
                      "'max_level_deviation':1,'root_radius':1,'root_placement_attempts':1,"       \
                      "'root_replaceable':'dirt','root_state_provider':" JUST(                     \
                          "rooted_dirt") ",'hanging_root_radius':1,'hanging_roots_vertical_span':" \
                                         "1,"                                                      \
                                         "'hanging_root_placement_attempts':1,'hanging_root_"      \
                                         "state_provider':" JUST("hanging_roots"))
#define PATCH(type, surface, ground, plant)                                                        \
    FEATURE(type,                                                                                  \
            "'replaceable':'stone','ground_state':" JUST(ground) ",'vegetation_feature':" ONE(     \
                plant) ",'surface':'" surface "','depth':2,'xz_radius':2,"                         \
                       "'vertical_range':3,'extra_bottom_block_chance':0,"                         \
                       "'extra_edge_column_chance':0,'vegetation_chance':1")
#define LICHEN(chance)                                                                             \
    FEATURE("multiface_growth", "'block':'glow_lichen','can_be_placed_on':'stone',"                \
                                "'can_place_on_ceiling':true,'chance_of_spreading':" #chance)
#define REEF "#coral_blocks:1-130 #corals:0-40 #wall_corals:0-90 sea_pickle:0-9"

static row rows[] = {
    ROW("straight trunk", MEADOW, BARE(POLE), A_POLE "oak_leaves[distance=1]:1"),
    ROW("forking trunk", MEADOW, BARE(TRUNK("forking", 6, "")),
        "dirt:1 oak_log:6-9 oak_leaves:1-2"),
    ROW("giant trunk", MEADOW, BARE(TOWER), "dirt:4 oak_log:21 oak_leaves:1"),
    ROW("mega jungle trunk", MEADOW, BARE(TRUNK("mega_jungle", 14, "")),
        "dirt:4 oak_log:54-68 oak_leaves:2-4"),
    ROW("dark oak trunk", MEADOW, BARE(TRUNK("dark_oak", 6, "")),
        "dirt:4 oak_log:24-72 oak_leaves:0-12"),
    ROW("fancy trunk", MEADOW, BARE(TRUNK("fancy", 12, "")),
        "dirt:1 oak_log[axis=y]:9-10 oak_log[axis=x]:0-20 oak_log[axis=z]:0-20"),
    ROW("bending trunk", MEADOW, BARE(TRUNK("bending", 5, ",'bend_length':2")), "dirt:1 oak_log:8"),
    ROW("upwards branching trunk", MEADOW,
        BARE(TRUNK("upwards_branching", 6,
                   ",'place_branch_per_log_probability':1,'extra_branch_steps':2,"
                   "'extra_branch_length':0,'can_grow_through':[]")),
        "oak_log:11 oak_leaves:3-11"),
    ROW("cherry trunk", MEADOW,
        BARE(TRUNK("cherry", 7,
                   ",'branch_count':3,'branch_horizontal_length':2,'branch_end_offset_from_top':0,"
                   "'branch_start_offset_from_top':{'min_inclusive':-4,'max_inclusive':-3}")),
        "dirt:1 oak_log[axis=y]:14 oak_log:6 oak_leaves:3"),

    ROW("blob foliage", MEADOW, CROWNED(FOLIAGE("blob", 2, 0, ",'height':3")),
        A_POLE "oak_leaves:49-61"),
    ROW("bush foliage", MEADOW, CROWNED(FOLIAGE("bush", 2, 1, ",'height':2")),
        A_POLE "oak_leaves:25-34"),
    ROW("fancy foliage", MEADOW, CROWNED(FOLIAGE("fancy", 2, 4, ",'height':4")),
        A_POLE "oak_leaves:73"),
    ROW("jungle foliage", MEADOW, CROWNED(FOLIAGE("jungle", 2, 0, ",'height':2")),
        A_POLE "oak_leaves:77-149"),
    ROW("acacia foliage", MEADOW, CROWNED(PARASOL), A_PARASOL),
    ROW("dark oak foliage", MEADOW, TREE(TOWER, FOLIAGE("dark_oak", 0, 0, ""), ""),
        "dirt:4 oak_log:21 oak_leaves:114-118"),
    ROW("pine foliage", MEADOW, CROWNED(FOLIAGE("pine", 1, 1, ",'height':3")),
        A_POLE "oak_leaves:10-30"),
    ROW("spruce foliage", MEADOW, CROWNED(FOLIAGE("spruce", 2, 0, ",'trunk_height':4")),
        A_POLE "oak_leaves:29-33"),
    ROW("mega pine foliage", MEADOW, CROWNED(FOLIAGE("mega_pine", 0, 0, ",'crown_height':4")),
        A_POLE "oak_leaves:45"),
    ROW("random spread foliage", MEADOW,
        CROWNED(
            FOLIAGE("random_spread", 2, 0, ",'foliage_height':1,'leaf_placement_attempts':256")),
        A_POLE "oak_leaves:9"),
    ROW("cherry foliage", MEADOW, CROWNED(CHERRY_CROWN(0)), A_POLE "oak_leaves:147"),
    ROW("cherry foliage hangs", MEADOW, CROWNED(CHERRY_CROWN(1)), A_POLE "oak_leaves:183"),
    ROW("leaves under water", SEA, CROWNED(PARASOL), A_POLE "oak_leaves[waterlogged=true]:29"),

    ROW("mangrove roots", MEADOW, MANGROVE,
        "dirt:1 oak_log:7 oak_leaves:1 mangrove_roots:12-40 moss_carpet:4-24"),
    ROW("mangrove roots find no ground", ON(AIR), MANGROVE, NULL),

    ROW("a tree needs its height", CRAMPED, BARE(POLE), NULL),
    ROW("two layers, clipped", CRAMPED,
        SIZED_TREE(POLE, TUFT, "", TWO_LAYERS ",'min_clipped_height':4"),
        "dirt:1 oak_log:5 oak_leaves:1"),
    ROW("a tree needs room in the world", ALOFT, BARE(POLE), NULL),

    ROW("trunk vine", MEADOW, DECORATED("'trunk_vine'"), A_PARASOL "vine:10-28"),
    ROW("leave vine", MEADOW, DECORATED("'leave_vine','probability':1"), A_PARASOL "vine:92"),
    ROW("cocoa", MEADOW, DECORATED("'cocoa','probability':1"), A_PARASOL "cocoa:0-8"),
    ROW("beehive", MEADOW, DECORATED("'beehive','probability':1"),
        A_PARASOL "bee_nest[facing=south]:1"),
    ROW("creaking heart", MEADOW,
        TREE(TRUNK("dark_oak", 6, ""), TUFT, "{'type':'creaking_heart','probability':1}"),
        "dirt:4 oak_log:24-72 oak_leaves:0-12 "
        "creaking_heart[creaking_heart_state=dormant,natural=true]:0-1"),
    ROW("attached to logs", MEADOW,
        DECORATED("'attached_to_logs','probability':1,'directions':['east'],'block_provider':" JUST(
            "glass")),
        A_PARASOL "glass:7"),
    ROW("attached to leaves", MEADOW,
        DECORATED("'attached_to_leaves','probability':1,'directions':['down'],"
                  "'exclusion_radius_xz':1,'exclusion_radius_y':0,'required_empty_blocks':2,"
                  "'block_provider':" JUST("glass")),
        A_PARASOL "glass:4-8"),
    ROW("alter ground", MEADOW,
        DECORATED(
            "'alter_ground','provider':{'type':'rule_based_state_provider','rules':[{'if_true':"
            "{'type':'matching_blocks','blocks':['grass_block','podzol']},'then':" JUST(
                "podzol") "}]}"),
        A_PARASOL "podzol:59-130"),
    ROW("place on ground", MEADOW,
        DECORATED(
            "'place_on_ground','tries':999,'radius':1,'block_state_provider':" JUST("leaf_litter")),
        A_PARASOL "leaf_litter:8"),
    ROW("pale moss", MEADOW,
        DECORATED(
            "'pale_moss','leaves_probability':1,'trunk_probability':1,'ground_probability':0"),
        A_PARASOL "pale_hanging_moss[tip=true]:20 pale_hanging_moss:5-45"),

    ROW("fallen tree", MEADOW,
        FEATURE(
            "fallen_tree",
            "'trunk_provider':" JUST(
                "oak_log") ",'log_length':6,"
                           "'stump_decorators':[{'type':'trunk_vine'}],'log_decorators':[{'type':"
                           "'attached_to_logs','probability':1,'directions':['up'],"
                           "'block_provider':" JUST("moss_carpet") "}]"),
        "oak_log[axis=y]:1 oak_log:4 vine:0-4 moss_carpet:4"),
    ROW("huge brown mushroom", ON(MYCELIUM), MUSHROOM("brown", 3),
        "mushroom_stem:4-12 brown_mushroom_block[west=true]:7 brown_mushroom_block:38"),
    ROW("huge red mushroom", ON(MYCELIUM), MUSHROOM("red", 2),
        "mushroom_stem:4-12 red_mushroom_block[up=true]:21 red_mushroom_block:24"),
    ROW("a huge mushroom needs its ground", MEADOW, MUSHROOM("red", 2), NULL),
    ROW("huge fungus", ON(CRIMSON_NYLIUM), FUNGUS("nether_wart_block", false),
        "crimson_stem:4-180 nether_wart_block:10-600 shroomlight:0-40 weeping_vines:0-20 "
        "weeping_vines_plant:0-60"),
    ROW("planted warped fungus", ON(CRIMSON_NYLIUM), FUNGUS("warped_wart_block", true),
        "crimson_stem:4-26 warped_wart_block:10-400 shroomlight:0-30"),
    ROW("a huge fungus needs its ground", MEADOW, FUNGUS("nether_wart_block", false), NULL),
    ROW("root system", UNDER(DIRT), ROOT_SYSTEM(17), "azalea:1 rooted_dirt:15 hanging_roots:1"),
    ROW("a root system that cannot reach", UNDER(DIRT), ROOT_SYSTEM(16), ""),
    ROW("vegetation patch", ON(STONE), PATCH("vegetation_patch", "floor", "moss_block", "fern"),
        "moss_block:50 fern:25"),
    ROW("vegetation patch on a ceiling", UNDER(STONE),
        PATCH("vegetation_patch", "ceiling", "moss_block", "hanging_roots"),
        "moss_block:50 hanging_roots:25"),
    ROW("waterlogged vegetation patch", ON(STONE),
        PATCH("waterlogged_vegetation_patch", "floor", "clay", "big_dripleaf"),
        "clay:25 big_dripleaf[waterlogged=true]:25"),
    ROW("a patch needs a surface", ROCK, PATCH("vegetation_patch", "floor", "clay", "fern"), NULL),
    ROW("bamboo", MEADOW, FEATURE("bamboo", "'probability':1"),
        "podzol:5-49 bamboo[leaves=large,stage=1]:1 bamboo[leaves=large]:1 bamboo[leaves=small]:1 "
        "bamboo[age=1]:3-14"),
    ROW("kelp", SEA, FEATURE("kelp", ""), "kelp:1 kelp_plant:1-10"),
    ROW("kelp needs water", MEADOW, FEATURE("kelp", ""), NULL),
    ROW("seagrass", SEA, FEATURE("seagrass", "'probability':0"), "seagrass:1"),
    ROW("tall seagrass", SEA, FEATURE("seagrass", "'probability':1"),
        "tall_seagrass[half=lower]:1 tall_seagrass[half=upper]:1"),
    ROW("sea pickle", SEA, FEATURE("sea_pickle", "'count':3"),
        "sea_pickle[pickles=4]:0-3 sea_pickle[waterlogged=true]:0-3"),
    ROW("coral tree", SEA, FEATURE("coral_tree", ""), REEF),
    ROW("coral claw", SEA, FEATURE("coral_claw", ""), REEF),
    ROW("coral mushroom", SEA, FEATURE("coral_mushroom", ""), REEF),
    ROW("coral needs water", MEADOW, FEATURE("coral_claw", ""), NULL),
    ROW("vines", UNDER(STONE), FEATURE("vines", ""), "vine[up=true,north=false]:1"),
    ROW("vines need a wall", MEADOW, FEATURE("vines", ""), NULL),
    ROW("twisting vines", ON(WARPED_NYLIUM),
        FEATURE("twisting_vines", "'spread_width':4,'spread_height':1,'max_height':2"),
        "twisting_vines:4-16 twisting_vines_plant:0-48"),
    ROW("weeping vines", UNDER(NETHERRACK), FEATURE("weeping_vines", ""),
        "nether_wart_block:10-100 weeping_vines:1-50 weeping_vines_plant:1-400"),
    ROW("weeping vines need netherrack", UNDER(STONE), FEATURE("weeping_vines", ""), NULL),
    ROW("nether forest vegetation", ON(WARPED_NYLIUM),
        FEATURE("nether_forest_vegetation",
                "'spread_width':3,'spread_height':1,'state_provider':" JUST("warped_roots")),
        "warped_roots:3-9"),
    ROW("chorus plant", ON(END_STONE), FEATURE("chorus_plant", ""),
        "chorus_plant:3-200 chorus_flower[age=5]:0-30"),
    ROW("chorus needs end stone", MEADOW, FEATURE("chorus_plant", ""), NULL),
    ROW("multiface growth", UNDER(STONE), LICHEN(0), "glow_lichen[up=true]:1"),
    ROW("multiface growth spreads", UNDER(STONE), LICHEN(1), "glow_lichen[up=true]:2"),
    ROW("multiface growth needs its host", UNDER(DIRT), LICHEN(1), NULL),
};

static bool grows_beside_stone(const char *tree, sc_pos stone) {
    flat_world context = flat_world_open(generator, (scene)MEADOW);
    sc_worldgen_set_block(begin_decoration(&context, SC_SET_ORDER_JAVA),
                          sc_pos_add(context.origin, stone), SC_BLOCK_STONE);
    bool placed = place_feature(&context, tree, 0);
    end_decoration(&context);
    flat_world_close(&context);
    return placed;
}

static void each_layer_of_a_size_needs_its_own_room(void **state) {
    const char *two = SIZED_TREE(POLE, TUFT, "", TWO_LAYERS ",'limit':2,'upper_size':2"),
               *three = SIZED_TREE(POLE, TUFT, "",
                                   "'type':'three_layers_feature_size','upper_limit':2,"
                                   "'upper_size':2");
    assert_true(grows_beside_stone(two, (sc_pos){1, 1, 0}));
    assert_false(grows_beside_stone(two, (sc_pos){2, 2, -2}));
    assert_true(grows_beside_stone(two, (sc_pos){3, 2, 0}));
    assert_true(grows_beside_stone(three, (sc_pos){1, 0, 0}));
    assert_false(grows_beside_stone(three, (sc_pos){1, 1, 0}));
    assert_true(grows_beside_stone(three, (sc_pos){2, 5, 0}));
    assert_false(grows_beside_stone(three, (sc_pos){2, 6, 0}));
}

static void a_tree_counts_distances_and_updates_the_shapes_that_it_touches(void **state) {
    flat_world context = flat_world_open(generator, (scene)MEADOW);
    sc_worldgen_level *level = begin_decoration(&context, SC_SET_ORDER_INSERTION);
    sc_pos fence = sc_offset(context.origin, 1, 0, 0), top = sc_offset(context.origin, 0, 7, 0);
    sc_worldgen_set_block(level, fence, SC_BLOCK_OAK_FENCE);
    assert_true(place_feature(&context, CROWNED(PARASOL), 0));
    assert_true(sc_state_test(sc_worldgen_get_block(level, fence), SC_PROPERTY_WEST));
    for (int32_t x = 1; x <= 2; x++)
        for (int32_t z = 0; z <= 1; z++)
            assert_int_equal(sc_state_get(sc_worldgen_get_block(level, sc_offset(top, x, 0, z)),
                                          SC_PROPERTY_DISTANCE) +
                                 1,
                             x + z);
    assert_int_not_equal(context.region->parts[SC_OWN_PART].ticks[SC_BLOCK_TICKS].count, 0);
    end_decoration(&context);
    flat_world_close(&context);
}

static void a_nest_holds_two_or_three_bees(void **state) {
    flat_world context = flat_world_open(generator, (scene)MEADOW);
    sc_worldgen_level *level = begin_decoration(&context, SC_SET_ORDER_JAVA);
    assert_true(place_feature(&context, DECORATED("'beehive','probability':1"), 0));
    assert_int_equal(level->block_entities.count, 1);
    assert_int_equal(level->block_entities.items[0].pos.y, GROUND_Y + 6);
    const sc_nbt *bees = sc_nbt_get(level->block_entities.items[0].tag, "bees", SC_NBT_LIST);
    assert_in_range(bees->count, 2, 3);
    assert_int_equal(sc_nbt_integer(bees->first, "min_ticks_in_hive", 0), 600);
    end_decoration(&context);
    flat_world_close(&context);
}

static uint64_t vines_in(sc_set_order order) {
    flat_world context = flat_world_open(generator, (scene)MEADOW);
    sc_worldgen_level *level = begin_decoration(&context, order);
    place_feature(&context, DECORATED("'leave_vine','probability':0.5"), 0);
    SC_AUTO sc_positions changes = changed_positions(&context);
    uint64_t sum = 0;
    for (size_t i = 0; i < changes.count; i++) {
        sc_pos pos = changes.items[i];
        if (sc_worldgen_is(level, pos, SC_BLOCK_VINE))
            sum += (uint64_t)sc_position_seed(pos.x, pos.y, pos.z);
    }
    end_decoration(&context);
    flat_world_close(&context);
    return sum;
}

static void the_set_order_moves_decorations(void **state) {
    assert_int_equal(vines_in(SC_SET_ORDER_JAVA), vines_in(SC_SET_ORDER_JAVA));
    assert_int_not_equal(vines_in(SC_SET_ORDER_JAVA), vines_in(SC_SET_ORDER_INSERTION));
}

static void bad_settings_are_refused_at_their_place(void **state) {
    static const char *const cases[][2] = {
        {BARE(TRUNK("curly", 5, "")), "curly_trunk_placer"},
        {BARE(TRUNK("straight", 33, "")), "base_height"},
        {CROWNED(FOLIAGE("curly", 1, 0, "")), "curly_foliage_placer"},
        {CROWNED(FOLIAGE("random_spread", 0, 0, "")), "radius"},
        {DECORATED("'tinsel'"), "tinsel"},
        {DECORATED(
             "'attached_to_logs','probability':1,'directions':[],'block_provider':" JUST("glass")),
         "directions"},
        {SIZED_TREE(POLE, TUFT, "", "'type':'four_layers'"), "four_layers"},
        {BARE(POLE ",'root_placer':{'type':'taproot'}"), "taproot"},
        {FEATURE("tree", ""), "trunk_provider"},
        {FEATURE("root_system", ""), "feature"},
        {FEATURE("multiface_growth", "'block':'stone'"), "stone"},
        {PATCH("vegetation_patch", "wall", "clay", "fern"), "wall"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        sc_error error = {0};
        load_feature(generator, cases[i][0], &error);
        if (!strstr(error.message, cases[i][1]) || !strstr(error.message, "the test"))
            fail_msg("expected %s in \"%s\"", cases[i][1], error.message);
    }
}

int main(void) {
    enum { OTHERS = 5 };
    struct CMUnitTest tests[OTHERS + G_N_ELEMENTS(rows)] = {
        cmocka_unit_test(each_layer_of_a_size_needs_its_own_room),
        cmocka_unit_test(a_tree_counts_distances_and_updates_the_shapes_that_it_touches),
        cmocka_unit_test(a_nest_holds_two_or_three_bees),
        cmocka_unit_test(the_set_order_moves_decorations),
        cmocka_unit_test(bad_settings_are_refused_at_their_place)};
    add_rows(tests + OTHERS, rows, G_N_ELEMENTS(rows));
    return cmocka_run_group_tests(tests, open_generator, close_generator);
}
