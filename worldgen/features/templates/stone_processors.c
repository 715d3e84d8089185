// The two structure processors that swap stone blocks by fixed tables: block_age
// (BlockAgeProcessor) and blackstone_replace (BlackstoneReplaceProcessor).
#include "worldgen/features/templates/processors.h"

static sc_state draw_stairs(sc_block block, sc_random *random) {
    sc_state state = sc_state_facing(sc_default_state(block), sc_draw_horizontal(random));
    return sc_state_with(state, SC_PROPERTY_HALF, sc_random_below(random, 2));
}

// Picks one of four states: the first two have no moss, and the last two have.
static sc_state draw_decay(const sc_state choices[4], float mossiness, sc_random *random) {
    bool is_mossy = sc_random_float(random) < mossiness;
    return choices[(is_mossy ? 2 : 0) + sc_random_below(random, 2)];
}

// Both stairs get their random facing and half before the choice is made, as in the game.
static sc_state aged_stone(float mossiness, sc_random *random) {
    sc_state choices[4] = {[0] = sc_default_state(SC_BLOCK_CRACKED_STONE_BRICKS),
                           [2] = sc_default_state(SC_BLOCK_MOSSY_STONE_BRICKS)};
    choices[1] = draw_stairs(SC_BLOCK_STONE_BRICK_STAIRS, random);
    choices[3] = draw_stairs(SC_BLOCK_MOSSY_STONE_BRICK_STAIRS, random);
    return draw_decay(choices, mossiness, random);
}

static sc_state aged_stairs(sc_state state, float mossiness, sc_random *random) {
    const sc_state choices[] = {sc_default_state(SC_BLOCK_STONE_SLAB),
                                sc_default_state(SC_BLOCK_STONE_BRICK_SLAB),
                                sc_state_as(state, SC_BLOCK_MOSSY_STONE_BRICK_STAIRS),
                                sc_default_state(SC_BLOCK_MOSSY_STONE_BRICK_SLAB)};
    return draw_decay(choices, mossiness, random);
}

sc_state sc_aged_state(const sc_worldgen_level *level, sc_state state, float mossiness,
                       sc_random *random) {
    sc_block block = sc_state_block[state];
    if (block == SC_BLOCK_STONE_BRICKS || block == SC_BLOCK_STONE ||
        block == SC_BLOCK_CHISELED_STONE_BRICKS)
        return sc_random_float(random) < 0.5F ? aged_stone(mossiness, random) : state;
    if (sc_tagged(&level->view, SC_TAG_STAIRS, state))
        return sc_random_float(random) < 0.5F ? aged_stairs(state, mossiness, random) : state;
    bool is_slab = sc_tagged(&level->view, SC_TAG_SLABS, state);
    if ((is_slab || sc_tagged(&level->view, SC_TAG_WALLS, state)) &&
        sc_random_float(random) < mossiness)
        return sc_state_as(state, is_slab ? SC_BLOCK_MOSSY_STONE_BRICK_SLAB
                                          : SC_BLOCK_MOSSY_STONE_BRICK_WALL);
    return block == SC_BLOCK_OBSIDIAN && sc_random_float(random) < 0.15F
               ? sc_default_state(SC_BLOCK_CRYING_OBSIDIAN)
               : state;
}

static sc_block blackstone_for(sc_block block) {
    switch (block) {
    case SC_BLOCK_COBBLESTONE:
    case SC_BLOCK_MOSSY_COBBLESTONE: return SC_BLOCK_BLACKSTONE;
    case SC_BLOCK_COBBLESTONE_STAIRS:
    case SC_BLOCK_MOSSY_COBBLESTONE_STAIRS: return SC_BLOCK_BLACKSTONE_STAIRS;
    case SC_BLOCK_COBBLESTONE_SLAB:
    case SC_BLOCK_MOSSY_COBBLESTONE_SLAB: return SC_BLOCK_BLACKSTONE_SLAB;
    case SC_BLOCK_COBBLESTONE_WALL:
    case SC_BLOCK_MOSSY_COBBLESTONE_WALL: return SC_BLOCK_BLACKSTONE_WALL;
    case SC_BLOCK_STONE: return SC_BLOCK_POLISHED_BLACKSTONE;
    case SC_BLOCK_STONE_STAIRS: return SC_BLOCK_POLISHED_BLACKSTONE_STAIRS;
    case SC_BLOCK_STONE_SLAB:
    case SC_BLOCK_SMOOTH_STONE_SLAB: return SC_BLOCK_POLISHED_BLACKSTONE_SLAB;
    case SC_BLOCK_STONE_BRICKS:
    case SC_BLOCK_MOSSY_STONE_BRICKS: return SC_BLOCK_POLISHED_BLACKSTONE_BRICKS;
    case SC_BLOCK_STONE_BRICK_STAIRS:
    case SC_BLOCK_MOSSY_STONE_BRICK_STAIRS: return SC_BLOCK_POLISHED_BLACKSTONE_BRICK_STAIRS;
    case SC_BLOCK_STONE_BRICK_SLAB:
    case SC_BLOCK_MOSSY_STONE_BRICK_SLAB: return SC_BLOCK_POLISHED_BLACKSTONE_BRICK_SLAB;
    case SC_BLOCK_STONE_BRICK_WALL:
    case SC_BLOCK_MOSSY_STONE_BRICK_WALL: return SC_BLOCK_POLISHED_BLACKSTONE_BRICK_WALL;
    case SC_BLOCK_CHISELED_STONE_BRICKS: return SC_BLOCK_CHISELED_POLISHED_BLACKSTONE;
    case SC_BLOCK_CRACKED_STONE_BRICKS: return SC_BLOCK_CRACKED_POLISHED_BLACKSTONE_BRICKS;
    case SC_BLOCK_IRON_BARS: return SC_BLOCK_IRON_CHAIN;
    default: return block;
    }
}

sc_state sc_blackstone_state(sc_state state) {
    static const sc_property kept[] = {SC_PROPERTY_FACING, SC_PROPERTY_HALF, SC_PROPERTY_TYPE};
    sc_block block = blackstone_for(sc_state_block[state]);
    if (sc_state_is(state, block))
        return state;
    sc_state made = sc_default_state(block);
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
        made = sc_state_with(made, kept[i], sc_state_get(state, kept[i]));
    return made;
}
