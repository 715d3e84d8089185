// Pale moss carpet climbs the walls beside it. The base lies on the ground, and a second block
// above it may carry its sides further up. A side is tall where that happens, and otherwise low.
//
// Unverified: no capture of the game checks this shape in a ticking world. The evidence is this
// project's tests alone.
#include "sim/blocks/plants/mossy_carpet.h"

// The values of `north`, `east`, `south` and `west`.
enum { NONE, LOW, TALL };

static bool is_base(sc_state state) {
    return sc_state_test(state, SC_PROPERTY_BOTTOM);
}

static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    sc_state below = sc_view_beside(view, pos, SC_DOWN);
    return is_base(state) ? !sc_state_has(below, SC_IS_AIR)
                          : sc_same_block(below, state) && is_base(below);
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    sc_state state = change.state, above = sc_view_beside(view, change.pos, SC_UP),
             below = sc_view_beside(view, change.pos, SC_DOWN);
    bool has_any = is_base(state);
    SC_EACH_HORIZONTAL (side) {
        sc_property property = sc_side_property(side);
        int height = NONE;
        if (sc_can_attach_to(sc_view_beside(view, change.pos, side), side))
            height = is_base(state) ? LOW : sc_state_get(state, property);
        if (height == LOW && !is_base(state) && sc_same_block(below, state) &&
            sc_state_get(below, property) == NONE)
            height = NONE;
        else if (height == LOW && sc_same_block(above, state) && !is_base(above) &&
                 sc_state_get(above, property) != NONE)
            height = TALL;
        state = sc_state_with(state, property, height);
        has_any |= height != NONE;
    }
    return has_any && can_survive(view, change.pos, state) ? state : SC_AIR;
}

sc_state sc_mossy_carpet_top(sc_view *view, sc_pos pos, sc_random *random) {
    sc_state old = sc_view_get(view, pos),
             top = sc_state_with_flag(sc_default_state(SC_BLOCK_PALE_MOSS_CARPET),
                                      SC_PROPERTY_BOTTOM, false);
    if (sc_same_block(old, top) ? is_base(old) : !sc_state_has(old, SC_IS_REPLACEABLE))
        return SC_AIR;
    SC_EACH_HORIZONTAL (side)
        top = sc_state_with(top, sc_side_property(side), LOW);
    top = update_shape(view, (sc_shape_change){.pos = pos, .state = top});
    bool has_any = false;
    SC_EACH_HORIZONTAL (side) {
        if (sc_state_get(top, sc_side_property(side)) == NONE)
            continue;
        if (!random || sc_random_bool(random))
            has_any = true;
        else
            top = sc_state_with(top, sc_side_property(side), NONE);
    }
    return has_any && top != old ? top : SC_AIR;
}

static void set_placed_by(sc_level *level, sc_pos pos, sc_state state) {
    sc_state top = sc_mossy_carpet_top(&level->view, sc_above(pos), &level->random);
    if (top != SC_AIR)
        sc_set_block(level, sc_above(pos), top, SC_UPDATE_NEIGHBOURS);
}

const sc_block_rules sc_mossy_carpet_rules = {
    .update_shape = update_shape, .can_survive = can_survive, .set_placed_by = set_placed_by};
