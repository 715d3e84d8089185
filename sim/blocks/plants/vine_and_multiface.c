// Vines and multiface blocks (glow lichen, sculk veins and resin clumps) have a face for each side
// that they are attached to. A face goes when its support does, and the block with its last face.
//
// Unverified: no capture of the game checks these supports in a ticking world. The evidence is this
// project's tests alone.
#include "sim/blocks/families.h"

static sc_state or_air_if_faceless(sc_state state) {
    SC_EACH_SIDE (side) {
        if (sc_state_test(state, sc_side_property(side)))
            return state;
    }
    return SC_AIR;
}

// A vine's side face can also hang from the same face of a vine above.
static sc_state without_unsupported_faces(sc_view *view, sc_pos pos, sc_state state) {
    sc_state above = sc_view_beside(view, pos, SC_UP);
    SC_EACH_SIDE (side) {
        bool hangs = side != SC_UP && sc_state_is(state, SC_BLOCK_VINE) &&
                     sc_same_block(above, state) && sc_state_test(above, sc_side_property(side));
        if (!hangs && !sc_can_attach_to(sc_view_beside(view, pos, side), side))
            state = sc_state_with_flag(state, sc_side_property(side), false);
    }
    return or_air_if_faceless(state);
}

static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    return without_unsupported_faces(view, pos, state) != SC_AIR;
}

static sc_state update_vine_shape(sc_view *view, sc_shape_change change) {
    return change.toward == SC_DOWN ? change.state
                                    : without_unsupported_faces(view, change.pos, change.state);
}

static sc_state update_multiface_shape(sc_view *view, sc_shape_change change) {
    return or_air_if_faceless(
        sc_can_attach_to(change.neighbour, change.toward)
            ? change.state
            : sc_state_with_flag(change.state, sc_side_property(change.toward), false));
}

const sc_block_rules sc_vine_rules = {.update_shape = update_vine_shape,
                                      .can_survive = can_survive};
const sc_block_rules sc_multiface_rules = {.update_shape = update_multiface_shape,
                                           .can_survive = can_survive};
