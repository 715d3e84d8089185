// The support of cactus, sugar cane and bamboo. A block that loses it breaks on a scheduled tick,
// so a stalk collapses by one block each tick. growth/stalk_growth.c makes them grow.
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
    if (sc_state_is(change.state, SC_BLOCK_BAMBOO_SAPLING)) {
        if (!stays)
            return SC_AIR;
        return is_under_bamboo ? sc_default_state(SC_BLOCK_BAMBOO) : change.state;
    }
    if (!stays)
        sc_view_schedule_tick(view, change, 1);
    // Bamboo's `age` is its thickness, which passes down the stalk.
    bool thickens = is_under_bamboo && sc_same_block(change.state, change.neighbour) &&
                    sc_state_get(change.neighbour, SC_PROPERTY_AGE);
    return thickens ? sc_state_with(change.state, SC_PROPERTY_AGE, 1) : change.state;
}

static void entity_inside(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity,
                          bool is_there) {
    if (sc_state_is(state, SC_BLOCK_CACTUS))
        sc_entity_hurt(level, entity, 1, sc_damage_of("cactus"));
}

const sc_block_rules sc_stalk_rules = {.update_shape = update_shape,
                                       .can_survive = can_survive,
                                       .tick = sc_break_if_unsupported,
                                       .entity_inside = entity_inside};
