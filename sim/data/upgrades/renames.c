// The blocks and items that were renamed. Where one name passes to another thing in the same
// version, the row that frees the name comes first.
#include "sim/data/upgrades/tables.h"

static const sc_upgrade_step of_blocks[] = {
    SC_RENAME_IDS(1475, "flowing_water flowing_lava", "flowing_", ""),
    SC_RENAME_ID(1488, "kelp", "kelp_plant"),
    SC_RENAME_IDS(1515,
                  "tube_coral_fan brain_coral_fan bubble_coral_fan fire_coral_fan horn_coral_fan",
                  "_fan", "_wall_fan"),
    SC_RENAME_ID(1802, "wall_sign", "oak_wall_sign"),
    SC_RENAME_ID(2700, "cave_vines_head", "cave_vines"),
    SC_RENAME_ID(2700, "cave_vines_body", "cave_vines_plant"),
};

// In one snapshot of 1.13 the corals, which had been named for their colours, got these kinds.
#define CORAL(colour, kind)                                                                        \
    SC_RENAME_ID(1480, colour "_coral", kind "_coral_block"),                                      \
        SC_RENAME_ID(1480, colour "_coral_plant", kind "_coral"),                                  \
        SC_RENAME_ID(1480, colour "_coral_fan", kind "_coral_fan"),                                \
        SC_RENAME_ID(1480, colour "_dead_coral", "dead_" kind "_coral")

static const sc_upgrade_step of_both[] = {
    SC_RENAME_ID(1474, "purple_shulker_box", "shulker_box"),
    CORAL("blue", "tube"),
    CORAL("pink", "brain"),
    CORAL("purple", "bubble"),
    CORAL("red", "fire"),
    CORAL("yellow", "horn"),
    SC_RENAME_IDS(1484, "sea_grass tall_sea_grass", "sea_", "sea"),
    SC_RENAME_IDS(1487, "prismarine_bricks_*", "bricks", "brick"),
    SC_RENAME_ID(1488, "kelp_top", "kelp"),
    SC_RENAME_ID(1490, "melon_block", "melon"),
    SC_RENAME_ID(1510, "portal", "nether_portal"),
    SC_RENAME_ID(1510, "mob_spawner", "spawner"),
    SC_RENAME_IDS(1510, "*_bark", "_bark", "_wood"),
    SC_RENAME_ID(1802, "stone_slab", "smooth_stone_slab"),
    SC_RENAME_ID(1802, "sign", "oak_sign"),
    SC_RENAME_ID(2209, "bee_hive", "beehive"),
    SC_RENAME_IDS(2508, "warped_fungi crimson_fungi", "fungi", "fungus"),
    SC_RENAME_IDS(2528, "soul_fire_*", "fire_", ""),
    SC_RENAME_ID(2680, "grass_path", "dirt_path"),
    SC_RENAME_IDS(2690, "weathered_*", "weathered", "oxidized"),
    SC_RENAME_IDS(2690, "semi_weathered_* waxed_semi_weathered_*", "semi_", ""),
    SC_RENAME_IDS(2690, "lightly_weathered_* waxed_lightly_weathered_*", "lightly_weathered",
                  "exposed"),
    SC_RENAME_ID(2691, "waxed_copper", "waxed_copper_block"),
    SC_RENAME_IDS(2691, "oxidized_copper_block weathered_copper_block exposed_copper_block",
                  "_block", ""),
    SC_RENAME_IDS(2696, "grimstone_slab grimstone_stairs grimstone_wall", "grimstone",
                  "cobbled_deepslate"),
    SC_RENAME_IDS(2696, "*grimstone grimstone_* polished_grimstone_*", "grimstone", "deepslate"),
    SC_RENAME_ID(2717, "azalea_leaves_flowers", "flowering_azalea_leaves"),
    SC_RENAME_ID(3692, "grass", "short_grass"),
    SC_RENAME_ID(4541, "chain", "iron_chain"),
};

static const sc_upgrade_step of_items[] = {
    SC_RENAME_ID(1483, "puffer_fish_spawn_egg", "pufferfish_spawn_egg"),
    SC_RENAME_IDS(1486, "salmon_mob_spawn_egg cod_mob_spawn_egg", "_mob", ""),
    SC_RENAME_ID(1490, "melon", "melon_slice"),
    SC_RENAME_ID(1490, "speckled_melon", "glistering_melon_slice"),
    SC_RENAME_ID(1510, "clownfish", "tropical_fish"),
    SC_RENAME_ID(1510, "chorus_fruit_popped", "popped_chorus_fruit"),
    SC_RENAME_ID(1510, "evocation_illager_spawn_egg", "evoker_spawn_egg"),
    SC_RENAME_ID(1510, "vindication_illager_spawn_egg", "vindicator_spawn_egg"),
    SC_RENAME_ID(1800, "cactus_green", "green_dye"),
    SC_RENAME_ID(1800, "rose_red", "red_dye"),
    SC_RENAME_ID(1800, "dandelion_yellow", "yellow_dye"),
    SC_RENAME_ID(1928, "illager_beast_spawn_egg", "ravager_spawn_egg"),
    SC_RENAME_ID(2509, "zombie_pigman_spawn_egg", "zombified_piglin_spawn_egg"),
    SC_RENAME_ID(3438, "pottery_shard_archer", "archer_pottery_shard"),
    SC_RENAME_ID(3438, "pottery_shard_arms_up", "arms_up_pottery_shard"),
    SC_RENAME_ID(3438, "pottery_shard_prize", "prize_pottery_shard"),
    SC_RENAME_ID(3438, "pottery_shard_skull", "skull_pottery_shard"),
    SC_RENAME_IDS(3447, "*_pottery_shard", "_shard", "_sherd"),
    SC_RENAME_ID(3800, "scute", "turtle_scute"),
    SC_RENAME_ID(5012, "jungle_explorer_map", "jungle_pyramid_map"),
    SC_RENAME_ID(5012, "ocean_explorer_map", "ocean_monument_map"),
    SC_RENAME_ID(5012, "swamp_explorer_map", "swamp_hut_map"),
    SC_RENAME_ID(5012, "trial_explorer_map", "buried_trial_chambers_map"),
    SC_RENAME_ID(5012, "woodland_explorer_map", "woodland_mansion_map"),
};

const sc_upgrade_table sc_block_renames = {.kind = SC_DATA_BLOCK_NAME, SC_STEPS(of_blocks)};
const sc_upgrade_table sc_item_renames = {.kind = SC_DATA_ITEM_NAME, SC_STEPS(of_items)};
const sc_upgrade_table sc_shared_block_renames = {.kind = SC_DATA_BLOCK_NAME, SC_STEPS(of_both)};
const sc_upgrade_table sc_shared_item_renames = {.kind = SC_DATA_ITEM_NAME, SC_STEPS(of_both)};
