// The parts of dripstone and of sulfur spikes.
#pragma once

#include "sim/data/blocks.h"

enum { SC_MERGED_TIP, SC_TIP, SC_FRUSTUM, SC_SPIKE_MIDDLE, SC_SPIKE_BASE };

static inline sc_direction sc_pointing(sc_state state) {
    return sc_state_get(state, SC_PROPERTY_VERTICAL_DIRECTION) ? SC_DOWN : SC_UP;
}

static inline int sc_thickness(sc_state state) {
    return sc_state_get(state, SC_PROPERTY_THICKNESS);
}
