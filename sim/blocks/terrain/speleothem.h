// The properties of speleothems, which are pointed dripstone and sulfur spikes.
#pragma once

#include "sim/data/blocks.h"

// The values of `thickness`, from the tip to the base. A merged tip touches an opposite tip.
enum { SC_MERGED_TIP, SC_TIP, SC_FRUSTUM, SC_SPIKE_MIDDLE, SC_SPIKE_BASE };

// Returns the direction of the tip: down for a stalactite, and up for a stalagmite.
static inline sc_direction sc_tip_direction(sc_state state) {
    return sc_state_get(state, SC_PROPERTY_VERTICAL_DIRECTION) ? SC_DOWN : SC_UP;
}

// Returns the `thickness` property.
static inline int sc_speleothem_thickness(sc_state state) {
    return sc_state_get(state, SC_PROPERTY_THICKNESS);
}
