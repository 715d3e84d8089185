// The tree decorator shelf_mushroom (ShelfMushroomDecorator): mushrooms on two sides of a trunk,
// whether it stands or has fallen.
#include "worldgen/features/plants/tree.h"

// On a standing trunk they grow up to this many blocks above the lowest log.
enum { MAX_RISE = 4 };

static bool is_beside(const sc_worldgen_level *level, sc_pos pos, sc_block block) {
    SC_EACH_HORIZONTAL (side)
        if (sc_worldgen_is(level, sc_step(pos, side), block))
            return true;
    return false;
}

// One side of a log in four is tried. It needs a replaceable block that is clear of water.
static bool draw_spot(const sc_tree *tree, sc_pos pos) {
    if (sc_random_float(tree->random) > 0.25F)
        return false;
    sc_state old = sc_worldgen_get_block(tree->level, pos);
    return sc_state_has(old, SC_IS_REPLACEABLE) && !sc_is_water_block(old) &&
           !is_beside(tree->level, pos, SC_BLOCK_WATER);
}

static void put_mushroom(sc_tree *tree, sc_pos pos, sc_direction facing) {
    sc_state mushroom = sc_aged(SC_BLOCK_SHELF_MUSHROOM, sc_random_below(tree->random, 2));
    sc_tree_put(tree, &tree->decorations, pos, sc_state_facing(mushroom, facing));
}

// They grow on the two long sides, never next to each other, and at most one to a log.
static void attach_to_fallen(sc_tree *tree, sc_positions logs) {
    sc_direction first = logs.items[0].x == logs.items[logs.count - 1].x ? SC_EAST : SC_NORTH;
    const sc_direction sides[] = {first, sc_opposite(first)};
    for (size_t i = 0; i < logs.count * 2; i++) {
        sc_pos log = logs.items[i / 2], pos = sc_step(log, sides[i % 2]);
        if (draw_spot(tree, pos) && !is_beside(tree->level, pos, SC_BLOCK_SHELF_MUSHROOM) &&
            !is_beside(tree->level, log, SC_BLOCK_SHELF_MUSHROOM))
            put_mushroom(tree, pos, sides[i % 2]);
    }
}

// They grow on two sides that meet at a corner, never on top of each other, and at most one to a
// log.
static void attach_to_standing(sc_tree *tree, sc_positions logs) {
    sc_direction first = sc_draw_horizontal(tree->random);
    const sc_direction sides[] = {first, sc_clockwise(first)};
    for (size_t i = 0; i < logs.count; i++) {
        int32_t rise = logs.items[i].y - logs.items[0].y;
        for (int side = 0; side < 2 && rise > 0 && rise <= MAX_RISE; side++) {
            sc_pos pos = sc_step(logs.items[i], sides[side]);
            if (draw_spot(tree, pos) &&
                !sc_worldgen_is(tree->level, sc_below(pos), SC_BLOCK_SHELF_MUSHROOM)) {
                put_mushroom(tree, pos, sides[side]);
                break;
            }
        }
    }
}

void sc_attach_shelf_mushrooms(sc_tree *tree, sc_positions logs) {
    if (logs.items[0].y == logs.items[logs.count - 1].y)
        attach_to_fallen(tree, logs);
    else
        attach_to_standing(tree, logs);
}
