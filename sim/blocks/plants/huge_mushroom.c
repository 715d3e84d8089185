// A block of a huge mushroom loses its outer skin, for good, on each face that touches another of
// its kind.
//
// Unverified: no capture of the game checks this shape in a ticking world. At most, this project's
// own tests do.
#include "sim/blocks/families.h"

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    return sc_same_block(change.neighbour, change.state)
               ? sc_state_with_flag(change.state, sc_side_property(change.toward), false)
               : change.state;
}

const sc_block_rules sc_mushroom_block_rules = {.update_shape = update_shape};
