// Chooses each block's random tick rule. The caller has already checked that the state takes random
// ticks: only leaves that are to decay do, for example, and only lit redstone ore.
#include "sim/blocks/growth/growth.h"

static void report(sc_level *level, sc_pos pos, sc_state state) {
    sc_note_unsupported(level, pos, "the random tick of %s", sc_state_info(state)->name);
}

static void decay_leaves(sc_level *level, sc_pos pos, sc_state state) {
    sc_pop_off(level, pos, state);
}

static void turn_off_redstone_ore(sc_level *level, sc_pos pos, sc_state state) {
    sc_set_block(level, pos, sc_state_with_flag(state, SC_PROPERTY_LIT, false),
                 SC_UPDATE_NEIGHBOURS);
}

static sc_random_tick_rule *rule_for(sc_state state) {
    switch (sc_state_block[state]) {
    case SC_BLOCK_WHEAT:
    case SC_BLOCK_CARROTS:
    case SC_BLOCK_POTATOES:
    case SC_BLOCK_BEETROOTS:
    case SC_BLOCK_TORCHFLOWER_CROP:
    case SC_BLOCK_PITCHER_CROP: return sc_grow_crop;
    case SC_BLOCK_PUMPKIN_STEM:
    case SC_BLOCK_MELON_STEM: return sc_grow_stem;
    case SC_BLOCK_NETHER_WART:
    case SC_BLOCK_COCOA:
    case SC_BLOCK_SWEET_BERRY_BUSH: return sc_ripen;
    case SC_BLOCK_FARMLAND: return sc_update_farmland_moisture;
    case SC_BLOCK_CACTUS: return sc_grow_cactus;
    case SC_BLOCK_SUGAR_CANE: return sc_grow_sugar_cane;
    case SC_BLOCK_BAMBOO:
    case SC_BLOCK_BAMBOO_SAPLING: return sc_grow_bamboo;
    case SC_BLOCK_VINE: return sc_grow_vine;
    case SC_BLOCK_GRASS_BLOCK:
    case SC_BLOCK_MYCELIUM: return sc_spread_grass;
    case SC_BLOCK_BROWN_MUSHROOM:
    case SC_BLOCK_RED_MUSHROOM: return sc_spread_mushroom;
    case SC_BLOCK_CRIMSON_NYLIUM:
    case SC_BLOCK_WARPED_NYLIUM: return sc_decay_nylium;
    case SC_BLOCK_BUDDING_AMETHYST: return sc_grow_amethyst_bud;
    case SC_BLOCK_ICE:
    case SC_BLOCK_SNOW: return sc_melt;
    case SC_BLOCK_LAVA: return sc_lava_random_tick;
    case SC_BLOCK_REDSTONE_ORE:
    case SC_BLOCK_DEEPSLATE_REDSTONE_ORE: return turn_off_redstone_ore;
    case SC_BLOCK_NETHER_PORTAL: return sc_spawn_portal_piglin;
    case SC_BLOCK_TURTLE_EGG: return sc_hatch_turtle_eggs;
    case SC_BLOCK_DRIED_GHAST: return sc_schedule_ghast_hydration;
    case SC_BLOCK_CHORUS_FLOWER: return sc_grow_chorus;
    case SC_BLOCK_POINTED_DRIPSTONE:
    case SC_BLOCK_SULFUR_SPIKE: return sc_grow_speleothem;
    case SC_BLOCK_OPEN_EYEBLOSSOM:
    case SC_BLOCK_CLOSED_EYEBLOSSOM:
    case SC_BLOCK_POTTED_OPEN_EYEBLOSSOM:
    case SC_BLOCK_POTTED_CLOSED_EYEBLOSSOM: return sc_switch_eyeblossom;
    default: break;
    }
    if (sc_state_info(state)->copper_age)
        return sc_oxidise_copper;
    if (sc_has_property(state, SC_PROPERTY_STAGE))
        return sc_grow_sapling;
    if (sc_family_of(state) == SC_FAMILY_LEAVES)
        return decay_leaves;
    if (sc_family_of(state) == SC_FAMILY_GROWING_PLANT)
        return sc_grow_plant_head;
    return report;
}

void sc_random_tick(sc_level *level, sc_pos pos, sc_state state) {
    sc_random_tick_rule *rule = rule_for(state);
    rule(level, pos, state);
    // Lava is ticked twice: as a block, and as a fluid.
    if (sc_state_is(state, SC_BLOCK_LAVA))
        rule(level, pos, state);
}
