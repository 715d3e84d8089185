// Ice and snow layers melt in block light above 11, less what ice itself absorbs. Ice leaves water,
// except where that evaporates.
//
// Unverified: no capture of the game checks melting. Ice rests on tests that others wrote, and snow
// on this project's tests alone.
#include "sim/blocks/growth/growth.h"
#include "sim/data/light_traits.h"

enum { MELTING_LIGHT = 11 };

void sc_melt(sc_level *level, sc_pos pos, sc_state state) {
    bool is_ice = sc_state_is(state, SC_BLOCK_ICE);
    if (sc_light_at(level, SC_LIGHT_LAYER_BLOCK, pos) <=
        MELTING_LIGHT - (is_ice ? sc_state_light[state].dampening : 0))
        return;
    if (is_ice)
        sc_melt_ice(level, pos);
    else
        sc_pop_off(level, pos, state);
}

void sc_melt_ice(sc_level *level, sc_pos pos) {
    if (level->view.dimension.water_evaporates) {
        sc_remove_block(level, pos);
        return;
    }
    sc_set_block(level, pos, sc_default_state(SC_BLOCK_WATER), SC_UPDATE_NEIGHBOURS);
    sc_update_block(level, pos, SC_BLOCK_WATER);
}
