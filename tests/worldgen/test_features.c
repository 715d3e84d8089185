// Each feature type that is not a plant, and each modifier, provider and predicate, alone in a flat
// scene. The exact counts are worked out from the shapes. The captures check the order of draws.
#include "tests/worldgen/feature_rows.h"

#define LAYERS(ground, filling, roof, y)                                                           \
    { SC_BLOCK_##ground, SC_BLOCK_##filling, SC_BLOCK_##roof, y }
#define ON(block) LAYERS(block, AIR, AIR, GROUND_Y)
#define IN(block) LAYERS(block, block, block, GROUND_Y)
#define SEA LAYERS(STONE, WATER, AIR, GROUND_Y + 2)
#define CAVE(y) LAYERS(STONE, AIR, STONE, y)

#define STATE(key, name) "'" key "':{'Name':'" name "'}"
#define IS(name) "{'type':'matching_blocks','blocks':'" name "'}"
#define TRUE_ "{'type':'true'}"
#define UNIFORM(low, high) "{'type':'uniform','min_inclusive':" #low ",'max_inclusive':" #high "}"
#define FAILING ONE("cactus")

#define TARGET(test)                                                                               \
    "'targets':[{" STATE("state", "gold_ore") ",'target':{'predicate_type':" test "}}]"
#define ORE(type, size, discard)                                                                   \
    FEATURE(type,                                                                                  \
            TARGET("'block_match','block':'stone'") ",'size':" #size                               \
                                                    ",'discard_chance_on_air_exposure':" #discard)
#define SWAP(test) FEATURE("replace_single_block", TARGET(test))
#define COLUMN(keeps_tip)                                                                          \
    FEATURE("block_column",                                                                        \
            "'direction':'up','prioritize_tip':" #keeps_tip                                        \
            ",'allowed_placement':" IS("air") ",'layers':[{'height':14,'provider':" JUST(          \
                "clay") "},{'height':4,'provider':" JUST("mud") "}]")
#define LAKE                                                                                       \
    FEATURE("lake",                                                                                \
            "'fluid':" JUST("lava") ",'barrier':" JUST(                                            \
                "clay") ",'can_place_feature':" TRUE_ ",'can_replace_with_air_or_fluid':" TRUE_    \
                        ",'can_replace_with_barrier':" TRUE_)
#define SPRING(rocks, holes)                                                                       \
    FEATURE("spring_feature",                                                                      \
            STATE("state", "water") ",'valid_blocks':'stone','rock_count':" #rocks                 \
                                    ",'hole_count':" #holes)
#define PROVIDER(key, name) ",'" key "_provider':" JUST(name)
#define SHELLS PROVIDER("middle_layer", "calcite") PROVIDER("outer_layer", "tuff")
#define LINING                                                                                     \
    PROVIDER("inner_layer", "amethyst_block")                                                      \
    PROVIDER("alternate_inner_layer", "budding_"                                                   \
                                      "amethyst")
#define GEODE                                                                                      \
    FEATURE("geode", "'layers':{},'crack':{},'invalid_blocks_threshold':1,"                        \
                     "'use_alternate_layer0_chance':0.2,'blocks':{'cannot_replace':[],"            \
                     "'inner_placements':[{'Name':'amethyst_cluster'}],"                           \
                     "'invalid_blocks':[]" SHELLS LINING PROVIDER("filling", "air") "}")
#define SPELEOTHEM                                                                                 \
    STATE("base_block", "dripstone_block")                                                         \
    "," STATE("pointed_block", "pointed_dripstone") ",'replaceable_blocks':'stone'"
#define CLUSTER                                                                                    \
    FEATURE("speleothem_cluster",                                                                  \
            SPELEOTHEM ",'height':4,'radius':2,'density':1,'wetness':0,"                           \
                       "'speleothem_block_layer_thickness':2,'floor_to_ceiling_search_range':20,"  \
                       "'max_stalagmite_stalactite_height_diff':0,'height_deviation':1,"           \
                       "'max_distance_from_edge_affecting_chance_of_speleothem':1,"                \
                       "'max_distance_from_center_affecting_height_bias':8,"                       \
                       "'chance_of_speleothem_at_max_distance_from_center':1")
#define LARGE_DRIPSTONE                                                                            \
    FEATURE("large_dripstone",                                                                     \
            "'replaceable_blocks':'stone','column_radius':4,'height_scale':1,"                     \
            "'stalactite_bluntness':0.5,'stalagmite_bluntness':0.5,'wind_speed':0.2,"              \
            "'max_column_radius_to_cave_height_ratio':0.5,'min_radius_for_wind':0,"                \
            "'min_bluntness_for_wind':0")
#define SCULK                                                                                      \
    FEATURE("sculk_patch",                                                                         \
            "'charge_count':10,'amount_per_charge':32,'spread_attempts':64,"                       \
            "'growth_rounds':0,'spread_rounds':1,'extra_rare_growths':1,'catalyst_chance':1")
#define END_SPIKE                                                                                  \
    FEATURE("end_spike",                                                                           \
            "'spikes':[{'centerX':8,'centerZ':8,'radius':1,'height':70,'guarded':true}]")

// A block of clay wherever these modifiers lead.
#define THROUGH(modifiers)                                                                         \
    FEATURE("sequence",                                                                            \
            "'features':[{'feature':" FEATURE(                                                     \
                "simple_block", "'to_place':" JUST("clay")) ",'placement':[" modifiers "]}]")
#define WHERE(predicate)                                                                           \
    THROUGH("{'type':'block_predicate_filter','predicate':{'type':" predicate "}}")
#define SCATTER                                                                                    \
    "{'type':'random_offset','xz_spread':" UNIFORM(-16, 16) ",'y_spread':" UNIFORM(0, 16) "}"
#define PROVIDED(provider) FEATURE("simple_block", "'to_place':{'type':" provider "}")
#define STREWN(provider)                                                                           \
    FEATURE("disk", "'radius':8,'half_height':0,'target':" TRUE_                                   \
                    ",'state_provider':{'type':" provider "}")
#define NOISE ",'seed':1,'scale':0.3,'noise':{'firstOctave':0,'amplitudes':[1]}"
#define TWO_STATES "[{'Name':'clay'},{'Name':'mud'}]"

static void open_east(sc_worldgen_level *level, sc_pos origin) {
    sc_worldgen_set_state(level, sc_step(origin, SC_EAST), SC_AIR);
}

static void ice_beside(sc_worldgen_level *level, sc_pos origin) {
    sc_worldgen_set_block(level, sc_step(origin, SC_EAST), SC_BLOCK_PACKED_ICE);
}

// It meets the east wall of a room of either width, with one doorway.
static void dig_tunnel(sc_worldgen_level *level, sc_pos origin) {
    for (int32_t i = 0; i < 4; i++)
        sc_worldgen_set_state(level, sc_offset(origin, 3 + i / 2, i % 2, 0), SC_AIR);
}

static row rows[] = {
    ROW("no_op", ON(STONE), FEATURE("no_op", ""), ""),
    ROW("random_selector", ON(STONE),
        FEATURE("random_selector",
                "'default':" ONE("mud") ",'features':[{'chance':0,'feature':" ONE(
                    "ice") "},{'chance':0.5,'feature':" ONE("clay") "}]"),
        "clay:0-1 mud:0-1"),
    ROW("weighted_random_selector", ON(STONE),
        FEATURE("weighted_random_selector",
                "'features':[{'weight':0,'data':" ONE("ice") "},{'weight':2,'data':" ONE(
                    "clay") "},{'weight':1,'data':" ONE("mud") "}]"),
        "clay:0-1 mud:0-1"),
    ROW("random_boolean_selector", ON(STONE),
        FEATURE("random_boolean_selector",
                "'feature_true':" ONE("clay") ",'feature_false':" ONE("mud")),
        "clay:0-1 mud:0-1"),
    ROW("simple_random_selector", ON(STONE),
        FEATURE("simple_random_selector", "'features':[" ONE("clay") "," ONE("mud") "]"),
        "clay:0-1 mud:0-1"),
    ROW("sequence", ON(STONE), FEATURE("sequence", "'features':[" ONE("clay") "," ONE("mud") "]"),
        "mud:1"),
    ROW("sequence stops at a failure", ON(STONE),
        FEATURE("sequence", "'features':[" FAILING "," ONE("mud") "]"), NULL),
    ROW("simple_block of two halves", ON(DIRT),
        FEATURE("simple_block", "'to_place':" JUST("peony")),
        "peony[half=lower]:1 peony[half=upper]:1"),
    ROW("simple_block needs its soil", ON(STONE),
        FEATURE("simple_block", "'to_place':" JUST("peony")), NULL),
    ROW("block_column keeps its tip", CAVE(GROUND_Y), COLUMN(true), "clay:11 mud:4"),
    ROW("block_column keeps its base", CAVE(GROUND_Y), COLUMN(false), "clay:14 mud:1"),
    ROW("disk", ON(DIRT),
        FEATURE("disk", "'radius':2,'half_height':2,'target':" IS("dirt") ",'state_provider':" JUST(
                            "clay")),
        "clay:26"),
    ROW("block_pile", ON(DIRT), FEATURE("block_pile", "'state_provider':" JUST("melon")),
        "melon:1-40"),
    ROW("block_blob", ON(DIRT),
        FEATURE("block_blob", STATE("state", "clay") ",'can_place_on':" IS("dirt")), "clay:1-57"),
    ROW("fill_layer", ON(DIRT), FEATURE("fill_layer", "'height':130," STATE("state", "clay")),
        "clay:256"),
    ROW("ore", IN(STONE), ORE("ore", 64, 0), "gold_ore:500-1200"),
    ROW("ore needs its target", IN(DIRT), ORE("ore", 64, 0), NULL),
    ROW("scattered_ore", IN(STONE), ORE("scattered_ore", 9, 0), "gold_ore:0-9"),
    ROW("scattered_ore shuns air", LAYERS(STONE, AIR, AIR, GROUND_Y - 1),
        ORE("scattered_ore", 1, 1), ""),
    ROW("replace_single_block", IN(STONE), SWAP("'tag_match','tag':'base_stone_overworld'"),
        "gold_ore:1"),
    ROW("blockstate_match", IN(BASALT),
        SWAP("'blockstate_match','block_state':{'Name':'basalt','Properties':{'axis':'x'}}"), ""),
    ROW("random_block_match", IN(STONE),
        SWAP("'random_block_match','block':'stone','probability':0"), ""),
    ROW("lake", IN(STONE), LAKE, "lava:10-392 cave_air:5-392 clay:50-700"),
    ROW("lake would leak", IN(AIR), LAKE, NULL),
    ROW("spring_feature", IN(STONE), SPRING(4, 1), "water[level=0]:1 air:1", .prepare = open_east),
    ROW("spring_feature needs its hole", IN(STONE), SPRING(4, 1), NULL),
    ROW("underwater_magma", SEA,
        FEATURE("underwater_magma", "'floor_search_range':5,'placement_radius_around_floor':1,"
                                    "'placement_probability_per_valid_position':1"),
        "magma_block:18"),
    ROW("geode", IN(STONE), GEODE,
        "air:10-1500 amethyst_block:10-900 budding_amethyst:1-300 calcite:50-1500 tuff:50-2000 "
        "amethyst_cluster:0-100"),
    ROW("geode needs rock", IN(AIR), GEODE, NULL),
    ROW("speleothem", CAVE(ROOF_Y - 1), FEATURE("speleothem", SPELEOTHEM),
        "dripstone_block:1-13 pointed_dripstone[vertical_direction=down,thickness=tip]:1 "
        "pointed_dripstone[vertical_direction=down,thickness=frustum]:0-1"),
    ROW("speleothem_cluster", CAVE(GROUND_Y + 8), CLUSTER,
        "dripstone_block:100 pointed_dripstone[vertical_direction=up]:5-100 "
        "pointed_dripstone[vertical_direction=down]:5-100"),
    ROW("large_dripstone", CAVE(GROUND_Y + 8), LARGE_DRIPSTONE, "dripstone_block:30-300"),
    ROW("large_dripstone needs a roof", ON(STONE), LARGE_DRIPSTONE, NULL),
    ROW("iceberg", LAYERS(WATER, AIR, AIR, GROUND_Y),
        FEATURE("iceberg", STATE("state", "packed_ice")),
        "packed_ice:0-3000 snow_block:0-1000 air:0-200"),
    ROW("blue_ice", LAYERS(WATER, AIR, AIR, GROUND_Y - 9), FEATURE("blue_ice", ""),
        "blue_ice:2-100 packed_ice:0-1", .prepare = ice_beside),
    ROW("blue_ice needs packed ice", LAYERS(WATER, AIR, AIR, GROUND_Y - 9), FEATURE("blue_ice", ""),
        NULL),
    ROW("spike", ON(SNOW_BLOCK),
        FEATURE("spike", STATE("state", "packed_ice") ",'can_place_on':" IS(
                             "snow_block") ",'can_replace':" TRUE_),
        "packed_ice:20-600"),
    ROW("basalt_columns", ON(NETHERRACK), FEATURE("basalt_columns", "'reach':1,'height':3"),
        "basalt:4-200"),
    ROW("basalt_columns shun soul sand", ON(SOUL_SAND),
        FEATURE("basalt_columns", "'reach':1,'height':3"), NULL),
    ROW("basalt_pillar", CAVE(ROOF_Y - 1), FEATURE("basalt_pillar", ""), "basalt:30-129"),
    ROW("delta_feature", LAYERS(BASALT, AIR, AIR, GROUND_Y - 1),
        FEATURE("delta_feature",
                STATE("contents", "lava") "," STATE("rim", "magma_block") ",'size':3,'rim_size':1"),
        "lava:10-25 magma_block:0-25"),
    ROW("netherrack_replace_blobs", IN(NETHERRACK),
        FEATURE("netherrack_replace_blobs",
                STATE("target", "netherrack") "," STATE("state", "basalt") ",'radius':2"),
        "basalt:25"),
    ROW("glowstone_blob", LAYERS(STONE, AIR, NETHERRACK, ROOF_Y - 1), FEATURE("glowstone_blob", ""),
        "glowstone:2-200"),
    ROW("glowstone_blob needs its roof", CAVE(ROOF_Y - 1), FEATURE("glowstone_blob", ""), NULL),
    ROW("end_island", IN(AIR), FEATURE("end_island", ""), "end_stone:127-900"),
    ROW("end_gateway", IN(STONE), FEATURE("end_gateway", "'exact':true,'exit':[1,2,3]"),
        "end_gateway:1 bedrock:12 air:32"),
    ROW("end_platform", IN(STONE), FEATURE("end_platform", ""), "obsidian:25 air:75"),
    ROW("end_spike", IN(AIR), END_SPIKE, "obsidian:1206 iron_bars:73 bedrock:1 fire:1"),
    ROW("monster_room", IN(STONE), FEATURE("monster_room", ""),
        "spawner:1 chest:0-2 cave_air:97-196 cobblestone:90-170 mossy_cobblestone:20-81 air:1-3",
        .prepare = dig_tunnel),
    ROW("monster_room needs a door", IN(STONE), FEATURE("monster_room", ""), NULL),
    ROW("desert_well", ON(SAND), FEATURE("desert_well", ""),
        "water:5 suspicious_sand:2 sandstone_slab:12 sandstone:89"),
    ROW("bonus_chest", ON(STONE), FEATURE("bonus_chest", ""), "chest:1 torch:4"),
    ROW("void_start_platform", IN(AIR), FEATURE("void_start_platform", ""),
        "stone:255 cobblestone:1"),
    ROW("sculk_patch", ON(STONE), SCULK,
        "sculk:5-300 sculk_vein:1-200 sculk_catalyst:1 sculk_sensor:0-10 sculk_shrieker:0-5"),

    ROW("count", IN(AIR), THROUGH("{'type':'count','count':3}," SCATTER), "clay:3"),
    ROW("count of none", IN(AIR), THROUGH("{'type':'count','count':0}"), NULL),
    ROW("weighted and clamped counts", IN(AIR),
        THROUGH(
            "{'type':'count','count':{'type':'weighted_list','distribution':[{'weight':1,'data':"
            "{'type':'clamped','min_inclusive':4,'max_inclusive':5,'source':" UNIFORM(
                0, 9) "}}]}}," SCATTER),
        "clay:4-5"),
    ROW("normal counts", IN(AIR),
        THROUGH(
            "{'type':'count','count':{'type':'clamped_normal','min_inclusive':1,'max_inclusive':3,"
            "'mean':2,'deviation':9}}," SCATTER),
        "clay:1-3"),
    ROW("count_on_every_layer", CAVE(0), THROUGH("{'type':'count_on_every_layer','count':1}"),
        "clay:2"),
    ROW("noise_based_count", IN(AIR),
        THROUGH("{'type':'noise_based_count','noise_to_count_ratio':2,'noise_factor':1e9,'noise_"
                "offset':1.2}," SCATTER),
        "clay:3"),
    ROW("noise_threshold_count", IN(AIR),
        THROUGH("{'type':'noise_threshold_count','noise_level':2,'below_noise':2,'above_noise':0}"
                "," SCATTER),
        "clay:2"),
    ROW("rarity_filter", IN(AIR), THROUGH("{'type':'rarity_filter','chance':2000000000}"), NULL),
    ROW("fixed_placement", IN(AIR),
        THROUGH("{'type':'fixed_placement','positions':[[1,1,1],[15,2,15],[16,1,1]]}"), "clay:2"),
    ROW("environment_scan", CAVE(GROUND_Y),
        THROUGH("{'type':'environment_scan','direction_of_search':'up','max_steps':16,'target_"
                "condition':{'type':'solid'}}"),
        "clay:1"),
    ROW("environment_scan gives up", CAVE(GROUND_Y),
        THROUGH("{'type':'environment_scan','direction_of_search':'up','max_steps':15,'target_"
                "condition':{'type':'solid'}}"),
        NULL),
    ROW("heightmap and in_square", SEA,
        THROUGH("{'type':'in_square'},{'type':'heightmap','heightmap':'OCEAN_FLOOR'},{'type':"
                "'surface_relative_threshold_filter','heightmap':'WORLD_SURFACE_WG','min_inclusive'"
                ":-16,'max_inclusive':-16}"),
        "clay:1"),
    ROW("height_range", SEA,
        THROUGH(
            "{'type':'height_range','height':{'absolute':80}},{'type':"
            "'surface_relative_threshold_filter','heightmap':'WORLD_SURFACE','max_inclusive':-1}"),
        NULL),
    ROW("surface_water_depth_filter", SEA,
        THROUGH("{'type':'surface_water_depth_filter','max_water_depth':16}"), "clay:1"),
    ROW("water too deep", SEA,
        THROUGH("{'type':'surface_water_depth_filter','max_water_depth':15}"), NULL),

    ROW("matching_fluids", SEA, WHERE("'matching_fluids','fluids':'water'"), "clay:1"),
    ROW("a source is not a flow", SEA,
        WHERE("'matching_fluids','fluids':['flowing_water','empty']"), NULL),
    ROW("matching_biomes", SEA, WHERE("'matching_biomes','biomes':'ocean'"), "clay:1"),
    ROW("another biome", SEA, WHERE("'matching_biomes','biomes':'desert'"), NULL),
    ROW("has_sturdy_face", ON(STONE), WHERE("'has_sturdy_face','direction':'up','offset':[0,-1,0]"),
        "clay:1"),
    ROW("replaceable", IN(STONE), WHERE("'replaceable'"), NULL),
    ROW("would_survive", ON(STONE), WHERE("'would_survive'," STATE("state", "oak_sapling")), NULL),
    ROW("inside_world_bounds", LAYERS(STONE, AIR, AIR, -60),
        WHERE("'inside_world_bounds','offset':[0,-5,0]"), NULL),
    ROW("all_of, any_of, not and unobstructed", IN(STONE),
        WHERE("'all_of','predicates':[{'type':'unobstructed'},{'type':'any_of','predicates':[" IS(
            "air") ",{'type':'not','predicate':{'type':'matching_block_tag','tag':'logs'}}]}]"),
        "clay:1"),

    ROW("weighted_state_provider", IN(AIR),
        STREWN("'weighted_state_provider','entries':[{'weight':9," STATE(
            "data", "clay") "},{'weight':1," STATE("data", "mud") "}]"),
        "clay:160-192 mud:5-37"),
    ROW("rotated_block_provider", IN(AIR),
        PROVIDED("'rotated_block_provider'," STATE("state", "basalt")),
        "basalt[axis=x]:0-1 basalt[axis=y]:0-1 basalt[axis=z]:0-1"),
    ROW("randomized_int_state_provider", ON(STONE),
        PROVIDED("'randomized_int_state_provider','property':'layers','values':" UNIFORM(
            2, 3) ",'source':" JUST("snow")),
        "snow[layers=2]:0-1 snow[layers=3]:0-1"),
    ROW("rule_based_state_provider", IN(AIR),
        PROVIDED("'rule_based_state_provider','rules':[{'if_true':" IS("stone") ",'then':" JUST(
            "mud") "}]"),
        NULL),
    ROW("noise_provider", IN(AIR), STREWN("'noise_provider','states':" TWO_STATES NOISE),
        "clay:40-157 mud:40-157"),
    ROW("dual_noise_provider", IN(AIR),
        STREWN("'dual_noise_provider','variety':[2,4],'slow_scale':0.3,'states':" TWO_STATES NOISE
               ",'slow_noise':{'firstOctave':0,'amplitudes':[1]}"),
        "clay:20-177 mud:20-177"),
    ROW("noise_threshold_provider", IN(AIR),
        STREWN(
            "'noise_threshold_provider','threshold':0,'high_chance':0.5,'high_states':" TWO_STATES
            ",'low_states':[{'Name':'ice'}]," STATE("default_state", "tuff") NOISE),
        "ice:40-157 tuff:10-100 clay:3-60 mud:3-60"),
};

static void the_top_layer_freezes_only_where_it_is_cold(void **unused) {
    static const struct {
        const char *biome;
        sc_block ground, top, above;
    } cases[] = {{"snowy_plains", SC_BLOCK_WATER, SC_BLOCK_ICE, SC_BLOCK_AIR},
                 {"snowy_plains", SC_BLOCK_PODZOL, SC_BLOCK_PODZOL, SC_BLOCK_SNOW},
                 {"plains", SC_BLOCK_WATER, SC_BLOCK_WATER, SC_BLOCK_AIR}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        flat_world context = flat_world_open(generator, (scene){cases[i].ground, 0, 0, GROUND_Y});
        for (int cell = 0; cell < context.chunk->section_count * SC_SECTION_BIOMES; cell++)
            context.chunk->sections[cell / SC_SECTION_BIOMES].biomes[cell % SC_SECTION_BIOMES] =
                (sc_biome_id)sc_biome_find(&generator->biomes, cases[i].biome);
        sc_worldgen_level *level = begin_decoration(&context, SC_SET_ORDER_JAVA);
        place_feature(&context, FEATURE("freeze_top_layer", ""), 0);
        sc_state top = sc_worldgen_beside(level, context.origin, SC_DOWN);
        assert_true(sc_state_is(top, cases[i].top) &&
                    sc_worldgen_is(level, context.origin, cases[i].above));
        assert_int_equal(sc_state_test(top, SC_PROPERTY_SNOWY), cases[i].above == SC_BLOCK_SNOW);
        end_decoration(&context);
        flat_world_close(&context);
    }
}

// The middle chunk after its own patch of these features. The caller frees it.
static sc_chunk *chunk_after(scene where, void (*prepare)(sc_worldgen_level *level, sc_pos origin),
                             const char *first, const char *second) {
    flat_world context = flat_world_open(generator, where);
    prepare(begin_decoration(&context, SC_SET_ORDER_JAVA), context.origin);
    assert_true(place_feature(&context, first, 0) && place_feature(&context, second, 0));
    sc_chunk *chunk = sc_chunk_copy(context.chunk);
    sc_edits patch[SC_PATCH_PARTS];
    sc_worldgen_region_close(context.region, patch);
    sc_edits_apply(&patch[SC_OWN_PART], chunk);
    sc_edits_finish(chunk);
    for (int part = 0; part < SC_PATCH_PARTS; part++)
        sc_edits_clear(&patch[part]);
    flat_world_close(&context);
    return chunk;
}

static void a_tick_is_kept_once_and_with_no_delay(void **unused) {
    const char *ticking = FEATURE("simple_block", "'schedule_tick':true,'to_place':" JUST("sand"));
    g_autoptr(sc_chunk) chunk = chunk_after((scene)IN(STONE), open_east, ticking, ticking);
    assert_int_equal(chunk->ticks[SC_BLOCK_TICKS].count, 1);
    assert_string_equal(chunk->ticks[SC_BLOCK_TICKS].items[0].type, "sand");
    assert_int_equal(chunk->ticks[SC_BLOCK_TICKS].items[0].delay_ticks, 0);
}

static void a_spring_flows_and_magma_is_marked(void **unused) {
    g_autoptr(sc_chunk) chunk =
        chunk_after((scene)IN(STONE), open_east, SPRING(4, 1),
                    FEATURE("simple_block", "'to_place':" JUST("magma_block")));
    assert_string_equal(chunk->ticks[SC_FLUID_TICKS].items[0].type, "water");
    assert_int_equal(chunk->post_processing.count, 1);
    assert_int_equal(chunk->post_processing.items[0].y, GROUND_Y + 1);
}

static void a_block_entity_goes_with_its_block(void **unused) {
    const char *room = FEATURE("monster_room", "");
    g_autoptr(sc_chunk) whole =
        chunk_after((scene)IN(STONE), dig_tunnel, room, FEATURE("no_op", ""));
    g_autoptr(sc_chunk) broken = chunk_after((scene)IN(STONE), dig_tunnel, room,
                                             FEATURE("simple_block", "'to_place':" JUST("clay")));
    int spawners = 0;
    SC_NBT_EACH (tag, whole->block_entities) {
        spawners += sc_nbt_child(tag, "SpawnData") != NULL;
        assert_true(sc_nbt_child(tag, "SpawnData") || sc_nbt_child(tag, "LootTableSeed"));
    }
    assert_int_equal(spawners, 1);
    assert_int_equal(broken->block_entities->count, whole->block_entities->count - 1);
}

static void a_spike_has_its_crystal_and_raises_only_the_live_heights(void **unused) {
    g_autoptr(sc_chunk) chunk =
        chunk_after((scene)ON(STONE), open_east, END_SPIKE, FEATURE("no_op", ""));
    assert_string_equal(sc_nbt_text(chunk->entities->first, "id", ""), "minecraft:end_crystal");
    assert_int_equal(chunk->heightmaps[SC_WORLD_SURFACE][sc_column_index(8, 8)], 74);
    assert_int_equal(chunk->heightmaps[SC_WORLD_SURFACE_WG][sc_column_index(8, 8)], GROUND_Y);
}

int main(void) {
    enum { OTHERS = 5 };
    struct CMUnitTest tests[OTHERS + G_N_ELEMENTS(rows)] = {
        cmocka_unit_test(the_top_layer_freezes_only_where_it_is_cold),
        cmocka_unit_test(a_tick_is_kept_once_and_with_no_delay),
        cmocka_unit_test(a_spring_flows_and_magma_is_marked),
        cmocka_unit_test(a_block_entity_goes_with_its_block),
        cmocka_unit_test(a_spike_has_its_crystal_and_raises_only_the_live_heights)};
    add_rows(tests + OTHERS, rows, G_N_ELEMENTS(rows));
    return cmocka_run_group_tests(tests, open_generator, close_generator);
}
