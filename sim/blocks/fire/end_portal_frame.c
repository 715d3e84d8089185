// A comparator reads whether an End portal frame has its eye. portal.c puts the eye in.
#include "sim/blocks/families.h"

static int analog_output(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    return sc_state_test(state, SC_PROPERTY_EYE) ? SC_FULL_POWER : 0;
}

const sc_block_rules sc_end_portal_frame_rules = {.analog_output = analog_output};
