// Plants that stand on one another, and break a block a tick: cactus, cane, bamboo and chorus.
#include "sim/blocks/families.h"

static bool cactus_survives(sc_view *view, sc_pos pos) {
    SC_EACH_HORIZONTAL (side) {
        sc_state neighbour = sc_view_beside(view, pos, side);
        if (sc_state_has(neighbour, SC_IS_SOLID) || sc_state_fluid[neighbour].kind == SC_LAVA)
            return false;
    }
    sc_family above = sc_family_of(sc_view_beside(view, pos, SC_UP));
    return above != SC_FAMILY_LIQUID && above != SC_FAMILY_BUBBLE_COLUMN;
}

static bool is_watered(sc_view *view, sc_pos ground) {
    SC_EACH_HORIZONTAL (side) {
        sc_state neighbour = sc_view_beside(view, ground, side);
        if (sc_state_fluid[neighbour].kind == SC_WATER ||
            sc_tagged(view, SC_TAG_SUPPORTS_SUGAR_CANE_ADJACENTLY, neighbour))
            return true;
    }
    return false;
}

static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    sc_state ground = sc_view_beside(view, pos, SC_DOWN);
    bool is_own_soil = sc_tagged(view, sc_state_info(state)->soil, ground);
    if (sc_state_is(state, SC_BLOCK_CACTUS))
        return (is_own_soil || sc_same_block(ground, state)) && cactus_survives(view, pos);
    if (sc_state_is(state, SC_BLOCK_SUGAR_CANE))
        return sc_same_block(ground, state) || (is_own_soil && is_watered(view, sc_below(pos)));
    return is_own_soil;
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    bool is_under_bamboo = change.toward == SC_UP && sc_state_is(change.neighbour, SC_BLOCK_BAMBOO),
         stays = can_survive(view, change.pos, change.state);
    if (sc_state_is(change.state, SC_BLOCK_BAMBOO_SAPLING))
        return !stays ? SC_AIR : is_under_bamboo ? sc_default_state(SC_BLOCK_BAMBOO) : change.state;
    if (!stays)
        sc_view_schedule(view, change, 1);
    bool thickens = is_under_bamboo && sc_same_block(change.state, change.neighbour) &&
                    sc_state_get(change.neighbour, SC_PROPERTY_AGE);
    return thickens ? sc_state_with(change.state, SC_PROPERTY_AGE, 1) : change.state;
}

static void touched(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity, bool is_there) {
    if (sc_state_is(state, SC_BLOCK_CACTUS))
        sc_entity_hurt(level, entity, 1, SC_DAMAGE_CONTACT);
}

static bool is_stem(sc_state state) {
    return sc_state_is(state, SC_BLOCK_CHORUS_PLANT);
}

static bool flower_survives(sc_view *view, sc_pos pos, sc_state below) {
    int stems = 0, others = 0;
    SC_EACH_HORIZONTAL (side) {
        sc_state neighbour = sc_view_beside(view, pos, side);
        stems += is_stem(neighbour);
        others += !is_stem(neighbour) && !sc_state_has(neighbour, SC_IS_AIR);
    }
    return is_stem(below) || sc_tagged(view, SC_TAG_SUPPORTS_CHORUS_FLOWER, below) ||
           (sc_state_has(below, SC_IS_AIR) && stems == 1 && others == 0);
}

static bool bears_stem(const sc_view *view, sc_state state) {
    return is_stem(state) || sc_tagged(view, SC_TAG_SUPPORTS_CHORUS_PLANT, state);
}

static bool chorus_survives(sc_view *view, sc_pos pos, sc_state state) {
    sc_state below = sc_view_beside(view, pos, SC_DOWN);
    if (!is_stem(state))
        return flower_survives(view, pos, below);
    bool is_hemmed_in = !sc_state_has(below, SC_IS_AIR) &&
                        !sc_state_has(sc_view_beside(view, pos, SC_UP), SC_IS_AIR);
    SC_EACH_HORIZONTAL (side) {
        if (is_stem(sc_view_beside(view, pos, side)) &&
            (is_hemmed_in || bears_stem(view, sc_view_beside(view, sc_below(pos), side))))
            return !is_hemmed_in;
    }
    return bears_stem(view, below);
}

static sc_state update_chorus_shape(sc_view *view, sc_shape_change change) {
    if ((is_stem(change.state) || change.toward != SC_UP) &&
        !chorus_survives(view, change.pos, change.state)) {
        sc_view_schedule(view, change, 1);
        return change.state;
    }
    return sc_state_with_flag(change.state, sc_side_property(change.toward),
                              sc_family_of(change.neighbour) == SC_FAMILY_CHORUS ||
                                  (change.toward == SC_DOWN && bears_stem(view, change.neighbour)));
}

const sc_block_rules sc_stalk_rules = {.update_shape = update_shape,
                                       .can_survive = can_survive,
                                       .tick = sc_break_if_unsupported,
                                       .touched = touched};
const sc_block_rules sc_chorus_rules = {.update_shape = update_chorus_shape,
                                        .can_survive = chorus_survives,
                                        .tick = sc_break_if_unsupported};
