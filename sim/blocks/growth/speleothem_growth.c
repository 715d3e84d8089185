// The random tick of pointed dripstone and sulfur spikes. It acts only at the root, or top block,
// of a stalactite.
//
// Dripstone drips the fluid that lies on its supporting block into a cauldron below, and dries mud
// there into clay. Much more rarely, a stalactite grows by a block or raises a stalagmite under it.
// Dripstone needs a dripstone block with a water source on it for that, and a sulfur spike needs
// sulfur.
//
// Unverified: a recording checks how dripstone grows, but none checks dripping or sulfur spikes.
#include "sim/blocks/growth/growth.h"
#include "sim/blocks/terrain/speleothem.h"

enum {
    DRIP_SEARCH_LENGTH = 11,       // limits the stalactite's length, and the fall to the cauldron
    MAX_GROWING_LENGTH = 7,        // a longer stalactite grows no more
    STALAGMITE_SEARCH_LENGTH = 10, // how far below the tip a stalagmite may rise
    DRIP_TICKS = 50, // a drip takes this long, and a tick for each block that it falls
    EVENT_LAVA_DRIP = 1046,
    EVENT_WATER_DRIP = 1047,
    FULL_CAULDRON = 2 // the index of `level=3`
};

// The chances on each random tick.
#define WATER_CHANCE 0.17578125F
#define LAVA_CHANCE 0.05859375F
#define GROWTH_CHANCE 0.011377778F

static bool is_tip(sc_state state, sc_state kind, sc_direction direction) {
    return sc_same_block(state, kind) && sc_tip_direction(state) == direction &&
           sc_speleothem_thickness(state) == SC_TIP;
}

// Moves `pos` from a stalactite's root down to its tip. Returns false if there is no free tip
// within that length.
static bool find_tip(sc_level *level, sc_pos *pos, int max_length) {
    sc_state root = sc_get_block(level, *pos);
    for (; max_length > 0; max_length--, pos->y--) {
        sc_state state = sc_get_block(level, *pos);
        if (is_tip(state, root, SC_DOWN) || !sc_same_block(state, root) ||
            sc_tip_direction(state) != SC_DOWN)
            return is_tip(state, root, SC_DOWN);
    }
    return false;
}

// A drip needs the middle 4 by 4 sixteenths of the block to be free.
static bool lets_drips_through(sc_state state) {
    sc_shape shape = sc_shapes[sc_state_collision[state]];
    for (int i = 0; i < shape.box_count; i++)
        if (sc_boxes_intersect(sc_boxes[shape.first_box + i], sc_column_box((sc_pos){0}, 4, 0, 16)))
            return false;
    return !sc_state_has(state, SC_IS_OPAQUE_CUBE | SC_HAS_FLUID);
}

// Moves `pos` to the first block in that direction that stops a drip, or to the end of the search,
// and returns the block there.
static sc_state follow_drip(sc_level *level, sc_pos *pos, sc_direction direction) {
    sc_state state = SC_AIR;
    for (int i = 1; i < DRIP_SEARCH_LENGTH && lets_drips_through(state); i++) {
        *pos = sc_step(*pos, direction);
        state = sc_get_block(level, *pos);
    }
    return state;
}

// Returns the fluid on top of the block that the root hangs from. Mud counts as water.
static sc_fluid_kind fluid_over(sc_level *level, sc_pos root) {
    sc_state source = sc_get_block(level, sc_step_by(root, SC_UP, 2));
    if (sc_state_is(source, SC_BLOCK_MUD) && !level->view.dimension.water_evaporates)
        return SC_WATER;
    return sc_state_fluid[source].source ? (sc_fluid_kind)sc_state_fluid[source].kind : SC_NO_FLUID;
}

// Returns the cauldron after a drip, which is the same state if it cannot take that fluid.
static sc_state filled(sc_state cauldron, sc_fluid_kind fluid) {
    if (sc_state_is(cauldron, SC_BLOCK_CAULDRON) && fluid != SC_NO_FLUID)
        return sc_default_state(fluid == SC_WATER ? SC_BLOCK_WATER_CAULDRON
                                                  : SC_BLOCK_LAVA_CAULDRON);
    int depth = sc_state_get(cauldron, SC_PROPERTY_LEVEL);
    return sc_state_is(cauldron, SC_BLOCK_WATER_CAULDRON) && fluid == SC_WATER &&
                   depth < FULL_CAULDRON
               ? sc_state_with(cauldron, SC_PROPERTY_LEVEL, depth + 1)
               : cauldron;
}

// `draw` is the random tick's first draw, which decides whether this fluid drips.
static void drip(sc_level *level, sc_pos root, float draw) {
    sc_fluid_kind fluid = fluid_over(level, root);
    sc_pos tip = root, source = sc_step_by(root, SC_UP, 2);
    if (fluid == SC_NO_FLUID || draw >= (fluid == SC_WATER ? WATER_CHANCE : LAVA_CHANCE) ||
        !find_tip(level, &tip, DRIP_SEARCH_LENGTH))
        return;
    if (sc_state_is(sc_get_block(level, source), SC_BLOCK_MUD)) {
        sc_set_block(level, source, sc_default_state(SC_BLOCK_CLAY), SC_UPDATE_NEIGHBOURS);
        return;
    }
    sc_pos pos = tip;
    sc_state cauldron = follow_drip(level, &pos, SC_DOWN);
    if (filled(cauldron, fluid) != cauldron)
        sc_schedule_block(level, pos, cauldron, DRIP_TICKS + tip.y - pos.y);
}

// The cauldron does not remember the drip, so it looks up for the stalactite and its fluid again.
void sc_cauldron_receive_drip(sc_level *level, sc_pos pos, sc_state state) {
    sc_pos root = pos;
    sc_state tip = follow_drip(level, &root, SC_UP);
    if (!is_tip(tip, sc_default_state(SC_BLOCK_POINTED_DRIPSTONE), SC_DOWN) ||
        sc_state_has(tip, SC_HAS_FLUID))
        return;
    for (int i = 2; i < DRIP_SEARCH_LENGTH && sc_same_block(sc_get_beside(level, root, SC_UP), tip);
         i++)
        root.y++;
    sc_state made = filled(state, fluid_over(level, root));
    if (!sc_set_block(level, pos, made, SC_UPDATE_NEIGHBOURS))
        return;
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, pos, NULL, made);
    sc_level_event(level, pos, NULL,
                   sc_state_is(made, SC_BLOCK_LAVA_CAULDRON) ? EVENT_LAVA_DRIP : EVENT_WATER_DRIP,
                   0);
}

static void put_tip(sc_level *level, sc_pos pos, sc_state kind, sc_direction direction,
                    int thickness) {
    sc_state tip =
        sc_state_with(sc_state_with(kind, SC_PROPERTY_VERTICAL_DIRECTION, direction == SC_DOWN),
                      SC_PROPERTY_THICKNESS, thickness);
    sc_set_block(level, pos,
                 sc_state_with_flag(tip, SC_PROPERTY_WATERLOGGED,
                                    sc_state_fluid[sc_get_block(level, pos)].kind == SC_WATER),
                 SC_UPDATE_NEIGHBOURS);
}

static bool can_lengthen(sc_level *level, sc_pos tip, sc_state kind, sc_direction direction) {
    sc_state next = sc_get_beside(level, tip, direction);
    return sc_state_has(next, SC_IS_AIR) ||
           (is_tip(next, kind, sc_opposite(direction)) && !sc_state_has(next, SC_HAS_FLUID));
}

// Adds a tip beyond `from`. If an opposite tip is there already, the two become merged tips.
static void lengthen(sc_level *level, sc_pos from, sc_state kind, sc_direction direction) {
    sc_pos next = sc_step(from, direction), upper = direction == SC_UP ? next : from;
    if (sc_state_has(sc_get_block(level, next), SC_IS_AIR)) {
        put_tip(level, next, kind, direction, SC_TIP);
    } else if (is_tip(sc_get_block(level, next), kind, sc_opposite(direction))) {
        put_tip(level, upper, kind, SC_DOWN, SC_MERGED_TIP);
        put_tip(level, sc_below(upper), kind, SC_UP, SC_MERGED_TIP);
    }
}

// Looks down from the tip at `pos` for a stalagmite to lengthen, or for ground to start one on.
static void raise_stalagmite(sc_level *level, sc_pos pos, sc_state kind) {
    sc_state standing = sc_state_with(kind, SC_PROPERTY_VERTICAL_DIRECTION, 0);
    for (int i = 0; i < STALAGMITE_SEARCH_LENGTH; i++) {
        pos = sc_below(pos);
        sc_state state = sc_get_block(level, pos);
        if (sc_state_has(state, SC_HAS_FLUID))
            return;
        bool adds_to_one = is_tip(state, kind, SC_UP) && can_lengthen(level, pos, kind, SC_UP);
        if (adds_to_one || (sc_can_survive(level, pos, standing) &&
                            sc_state_fluid[sc_get_beside(level, pos, SC_DOWN)].kind != SC_WATER)) {
            lengthen(level, adds_to_one ? pos : sc_below(pos), kind, SC_UP);
            return;
        }
        if (sc_state_is(kind, SC_BLOCK_POINTED_DRIPSTONE) && !lets_drips_through(state))
            return;
    }
}

void sc_grow_speleothem(sc_level *level, sc_pos pos, sc_state state) {
    bool drips = sc_state_is(state, SC_BLOCK_POINTED_DRIPSTONE);
    sc_state above = sc_get_beside(level, pos, SC_UP);
    bool is_root = sc_tip_direction(state) == SC_DOWN && !sc_same_block(above, state);
    float draw = drips ? sc_random_float(&level->random) : 1;
    if (is_root && draw < WATER_CHANCE)
        drip(level, pos, draw);
    // Every block makes this draw, whether or not it is a root.
    if (sc_random_float(&level->random) >= GROWTH_CHANCE || !is_root)
        return;
    if (!sc_state_is(above, drips ? SC_BLOCK_DRIPSTONE_BLOCK : SC_BLOCK_SULFUR))
        return;
    if (drips && sc_get_block(level, sc_step_by(pos, SC_UP, 2)) != sc_default_state(SC_BLOCK_WATER))
        return;
    if (!find_tip(level, &pos, MAX_GROWING_LENGTH) ||
        sc_state_has(sc_get_block(level, pos), SC_HAS_FLUID) ||
        !can_lengthen(level, pos, state, SC_DOWN))
        return;
    if (sc_random_bool(&level->random))
        lengthen(level, pos, state, SC_DOWN);
    else
        raise_stalagmite(level, pos, state);
}
