// What bone meal does to each block that takes it, which the game calls a BonemealableBlock. Each
// function returns whether the bone meal is used up.
#include "sim/blocks/growth/bone_meal.h"

enum { MAX_PETALS_INDEX = 3 };

static int max_age(sc_state state) {
    return sc_state_property(state, SC_PROPERTY_AGE)->value_count - 1;
}

static bool succeeds(sc_level *level, double chance) {
    return sc_random_float(&level->random) < chance;
}

static bool age_by(sc_level *level, sc_pos pos, sc_state state, int steps) {
    sc_set_block(
        level, pos,
        sc_state_with(state, SC_PROPERTY_AGE, MIN(sc_age_of(state) + steps, max_age(state))), 0);
    return true;
}

// A crop gains two to five ages, and beetroot a third of that. A stem that becomes ripe also gets a
// random tick, and so may bear its fruit at once.
static bool fertilise_crop(sc_level *level, sc_pos pos, sc_state state) {
    if (sc_age_of(state) == max_age(state))
        return false;
    int steps = sc_random_inclusive(&level->random, 2, 5);
    age_by(level, pos, state, sc_state_is(state, SC_BLOCK_BEETROOTS) ? steps / 3 : steps);
    sc_state grown = sc_get_block(level, pos);
    if (sc_age_of(grown) == max_age(state) &&
        (sc_state_is(grown, SC_BLOCK_PUMPKIN_STEM) || sc_state_is(grown, SC_BLOCK_MELON_STEM)))
        sc_grow_stem(level, pos, grown);
    return true;
}

static bool grow_beside(sc_level *level, sc_pos pos, sc_direction side, sc_state growth) {
    if (!sc_has_room_at(level, sc_step(pos, side)))
        return false;
    return sc_set_block(level, sc_step(pos, side), growth, SC_UPDATE_NEIGHBOURS);
}

static bool drop_a_copy(sc_level *level, sc_pos pos, sc_state state) {
    sc_pop_item(level, pos, sc_stack_of(sc_state_info(state)->item, 1));
    return true;
}

// A mushroom or a fungus grows into its huge form with a chance of 0.4.
static bool try_feature(sc_level *level, sc_pos pos, const char *id) {
    if (succeeds(level, 0.4))
        sc_replace_with_feature(level, id, pos, 1);
    return true;
}

static bool grow_feature_on_top(sc_level *level, sc_pos pos, const char *id) {
    if (!sc_has_room_at(level, sc_above(pos)))
        return false;
    sc_grow_feature(level, id, sc_above(pos));
    return true;
}

static bool fertilise_nylium(sc_level *level, sc_pos pos, bool is_warped) {
    if (sc_view_has_change(&level->view, SC_ONE_NYLIUM_FEATURE))
        return grow_feature_on_top(level, pos, "nylium_bonemeal");
    if (!grow_feature_on_top(level, pos,
                             is_warped ? "warped_forest_vegetation_bonemeal"
                                       : "crimson_forest_vegetation_bonemeal"))
        return false;
    if (is_warped)
        sc_grow_feature(level, "nether_sprouts_bonemeal", sc_above(pos));
    if (is_warped && sc_one_in(level, 8))
        sc_grow_feature(level, "twisting_vines_bonemeal", sc_above(pos));
    return true;
}

static bool fertilise_sapling(sc_level *level, sc_pos pos, sc_state state) {
    bool is_hanging = sc_state_test(state, SC_PROPERTY_HANGING),
         is_azalea = !sc_has_property(state, SC_PROPERTY_STAGE);
    if ((is_hanging && sc_age_of(state) == max_age(state)) ||
        (is_azalea && sc_state_has(sc_get_beside(level, pos, SC_UP), SC_HAS_FLUID)))
        return false;
    if (!is_azalea && !sc_state_is(state, SC_BLOCK_MANGROVE_PROPAGULE) &&
        !sc_sapling_takes_bone_meal(level, pos, state))
        return false;
    if (!is_hanging && !succeeds(level, 0.45))
        return true;
    if (is_azalea)
        sc_grow_tree(level, pos, state);
    else
        sc_advance_sapling(level, pos, state);
    return true;
}

bool sc_use_bone_meal(sc_level *level, sc_pos pos) {
    sc_state state = sc_get_block(level, pos), below = sc_get_beside(level, pos, SC_DOWN);
    int petals = sc_state_get(state, SC_PROPERTY_FLOWER_AMOUNT);
    // clang-format off
    switch (sc_state_block[state]) {
    case SC_BLOCK_WHEAT: case SC_BLOCK_CARROTS: case SC_BLOCK_POTATOES: case SC_BLOCK_BEETROOTS:
    case SC_BLOCK_PUMPKIN_STEM: case SC_BLOCK_MELON_STEM:
        return fertilise_crop(level, pos, state);
    case SC_BLOCK_TORCHFLOWER_CROP:
        return sc_age_of(state) ? sc_set_block(level, pos, sc_default_state(SC_BLOCK_TORCHFLOWER), 0)
                                : age_by(level, pos, state, 1);
    case SC_BLOCK_COCOA: case SC_BLOCK_SWEET_BERRY_BUSH: case SC_BLOCK_SHELF_MUSHROOM:
        return sc_age_of(state) < max_age(state) && age_by(level, pos, state, 1);
    case SC_BLOCK_SUNFLOWER: case SC_BLOCK_LILAC: case SC_BLOCK_ROSE_BUSH: case SC_BLOCK_PEONY:
        return drop_a_copy(level, pos, state);
    case SC_BLOCK_PINK_PETALS: case SC_BLOCK_WILDFLOWERS:
        return petals == MAX_PETALS_INDEX ? drop_a_copy(level, pos, state)
            : sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_FLOWER_AMOUNT, petals + 1), 0);
    case SC_BLOCK_CAVE_VINES: case SC_BLOCK_CAVE_VINES_PLANT:
        return sc_set_block(level, pos, sc_state_with_flag(state, SC_PROPERTY_BERRIES, true), 0);
    case SC_BLOCK_KELP: case SC_BLOCK_KELP_PLANT:
    case SC_BLOCK_TWISTING_VINES: case SC_BLOCK_TWISTING_VINES_PLANT:
    case SC_BLOCK_WEEPING_VINES: case SC_BLOCK_WEEPING_VINES_PLANT:
        return sc_fertilise_growing_plant(level, pos, state);
    case SC_BLOCK_SHORT_GRASS: case SC_BLOCK_FERN: case SC_BLOCK_SEAGRASS:
        return sc_fertilise_short_plant(level, pos, state);
    case SC_BLOCK_BAMBOO: case SC_BLOCK_BAMBOO_SAPLING:
        return sc_fertilise_bamboo(level, pos, state);
    case SC_BLOCK_SMALL_DRIPLEAF: case SC_BLOCK_BIG_DRIPLEAF: case SC_BLOCK_BIG_DRIPLEAF_STEM:
        return sc_fertilise_dripleaf(level, pos, state);
    case SC_BLOCK_PALE_HANGING_MOSS: return sc_fertilise_hanging_moss(level, pos, state);
    case SC_BLOCK_PALE_MOSS_CARPET: return sc_fertilise_mossy_carpet(level, pos, state);
    case SC_BLOCK_PITCHER_CROP: return sc_fertilise_pitcher(level, pos, state);
    case SC_BLOCK_SHORT_DRY_GRASS:
        return sc_set_block(level, pos, sc_default_state(SC_BLOCK_TALL_DRY_GRASS), SC_UPDATE_NEIGHBOURS);
    case SC_BLOCK_BUSH: case SC_BLOCK_FIREFLY_BUSH: case SC_BLOCK_RED_SHRUB: case SC_BLOCK_TALL_DRY_GRASS:
        return sc_fertilise_bush(level, pos, state);
    case SC_BLOCK_SEA_PICKLE: return sc_fertilise_sea_pickle(level, pos, state);
    case SC_BLOCK_GLOW_LICHEN: return sc_fertilise_lichen(level, pos, state);
    case SC_BLOCK_NETHERRACK: return sc_fertilise_netherrack(level, pos, state);
    case SC_BLOCK_GRASS_BLOCK: return sc_fertilise_grass(level, pos, state);
    case SC_BLOCK_MOSS_BLOCK: return grow_feature_on_top(level, pos, "moss_patch_bonemeal");
    case SC_BLOCK_PALE_MOSS_BLOCK: return grow_feature_on_top(level, pos, "pale_moss_patch_bonemeal");
    case SC_BLOCK_CRIMSON_NYLIUM: return fertilise_nylium(level, pos, false);
    case SC_BLOCK_WARPED_NYLIUM: return fertilise_nylium(level, pos, true);
    case SC_BLOCK_BROWN_MUSHROOM: return try_feature(level, pos, "huge_brown_mushroom");
    case SC_BLOCK_RED_MUSHROOM: return try_feature(level, pos, "huge_red_mushroom");
    case SC_BLOCK_CRIMSON_FUNGUS:
        return sc_state_is(below, SC_BLOCK_CRIMSON_NYLIUM) &&
               try_feature(level, pos, "crimson_fungus_planted");
    case SC_BLOCK_WARPED_FUNGUS:
        return sc_state_is(below, SC_BLOCK_WARPED_NYLIUM) &&
               try_feature(level, pos, "warped_fungus_planted");
    case SC_BLOCK_ROOTED_DIRT:
        return grow_beside(level, pos, SC_DOWN, sc_default_state(SC_BLOCK_HANGING_ROOTS));
    case SC_BLOCK_MANGROVE_LEAVES:
        return grow_beside(level, pos, SC_DOWN, sc_state_with_flag(
            sc_default_state(SC_BLOCK_MANGROVE_PROPAGULE), SC_PROPERTY_HANGING, true));
    case SC_BLOCK_AZALEA: case SC_BLOCK_FLOWERING_AZALEA: return fertilise_sapling(level, pos, state);
    // Of the rest, only saplings have a stage.
    default: return sc_has_property(state, SC_PROPERTY_STAGE) && fertilise_sapling(level, pos, state);
    }
    // clang-format on
}
