// Growths that have a face for each side: vines, lichen, pale moss and mushroom blocks.
#include "sim/blocks/families.h"

enum { NONE, LOW, TALL };

static sc_state or_air_if_bare(sc_state state) {
    SC_EACH_SIDE (side) {
        if (sc_state_test(state, sc_side_property(side)))
            return state;
    }
    return SC_AIR;
}

// A vine's side also hangs from the same side of a vine above.
static sc_state trimmed(sc_view *view, sc_pos pos, sc_state state) {
    sc_state above = sc_view_beside(view, pos, SC_UP);
    SC_EACH_SIDE (side) {
        bool hangs = side != SC_UP && sc_state_is(state, SC_BLOCK_VINE) &&
                     sc_same_block(above, state) && sc_state_test(above, sc_side_property(side));
        if (!hangs && !sc_bears_growth(sc_view_beside(view, pos, side), side))
            state = sc_state_with_flag(state, sc_side_property(side), false);
    }
    return or_air_if_bare(state);
}

static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    return trimmed(view, pos, state) != SC_AIR;
}

static sc_state update_vine_shape(sc_view *view, sc_shape_change change) {
    return change.toward == SC_DOWN ? change.state : trimmed(view, change.pos, change.state);
}

static sc_state update_multiface_shape(sc_view *view, sc_shape_change change) {
    return or_air_if_bare(
        sc_bears_growth(change.neighbour, change.toward)
            ? change.state
            : sc_state_with_flag(change.state, sc_side_property(change.toward), false));
}

static bool is_base(sc_state state) {
    return sc_state_test(state, SC_PROPERTY_BOTTOM);
}

static bool carpet_survives(sc_view *view, sc_pos pos, sc_state state) {
    sc_state below = sc_view_beside(view, pos, SC_DOWN);
    return is_base(state) ? !sc_state_has(below, SC_IS_AIR)
                          : sc_same_block(below, state) && is_base(below);
}

static sc_state update_carpet_shape(sc_view *view, sc_shape_change change) {
    sc_state state = change.state, above = sc_view_beside(view, change.pos, SC_UP),
             below = sc_view_beside(view, change.pos, SC_DOWN);
    bool has_any = is_base(state);
    SC_EACH_HORIZONTAL (side) {
        sc_property property = sc_side_property(side);
        int height = !sc_bears_growth(sc_view_beside(view, change.pos, side), side) ? NONE
                     : is_base(state)                                               ? LOW
                                      : sc_state_get(state, property);
        if (height == LOW && !is_base(state) && sc_same_block(below, state) &&
            sc_state_get(below, property) == NONE)
            height = NONE;
        else if (height == LOW && sc_same_block(above, state) && !is_base(above) &&
                 sc_state_get(above, property) != NONE)
            height = TALL;
        state = sc_state_with(state, property, height);
        has_any |= height != NONE;
    }
    return has_any && carpet_survives(view, change.pos, state) ? state : SC_AIR;
}

static sc_state update_mushroom_shape(sc_view *view, sc_shape_change change) {
    return sc_same_block(change.neighbour, change.state)
               ? sc_state_with_flag(change.state, sc_side_property(change.toward), false)
               : change.state;
}

const sc_block_rules sc_vine_rules = {.update_shape = update_vine_shape,
                                      .can_survive = can_survive};
const sc_block_rules sc_multiface_rules = {.update_shape = update_multiface_shape,
                                           .can_survive = can_survive};
const sc_block_rules sc_mossy_carpet_rules = {.update_shape = update_carpet_shape,
                                              .can_survive = carpet_survives};
const sc_block_rules sc_mushroom_block_rules = {.update_shape = update_mushroom_shape};
