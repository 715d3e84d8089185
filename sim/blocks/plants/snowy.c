// Grass blocks, podzol and mycelium, whose sides turn white under snow.
//
// Unverified: no capture of the game checks this shape in a ticking world. The evidence is this
// project's tests alone.
#include "sim/blocks/families.h"

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    return change.toward == SC_UP
               ? sc_state_with_flag(change.state, SC_PROPERTY_SNOWY,
                                    sc_tagged(view, SC_TAG_SNOW, change.neighbour))
               : change.state;
}

const sc_block_rules sc_snowy_rules = {.update_shape = update_shape};
