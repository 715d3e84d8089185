// The ways in which a block state can count as water.
#pragma once

#include "sim/data/blocks.h"

// Whether it is the water block, at any level. A waterlogged block is not.
static inline bool sc_is_water_block(sc_state state) {
    return sc_state_is(state, SC_BLOCK_WATER);
}

// Whether it is any kind of air, or the water block.
static inline bool sc_is_air_or_water(sc_state state) {
    return sc_state_has(state, SC_IS_AIR) || sc_is_water_block(state);
}

// Whether its fluid is water, as that of a waterlogged block is too.
static inline bool sc_holds_water(sc_state state) {
    return sc_state_fluid[state].kind == SC_WATER;
}

// Whether its fluid is a water source, as that of a waterlogged block is too.
static inline bool sc_is_water_source(sc_state state) {
    return sc_state_fluid[state].kind == SC_WATER && sc_state_fluid[state].source;
}
