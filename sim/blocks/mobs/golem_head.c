// In the game, a carved pumpkin or a jack o'lantern makes a golem when it is placed on a body of
// snow, iron or copper. simctl builds none, and reports a placement that might have as unsupported.
#include "sim/blocks/families.h"

static void on_place(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    SC_EACH_SIDE (side) {
        sc_state neck = sc_get_beside(level, pos, side),
                 trunk = sc_get_block(level, sc_step_by(pos, side, 2));
        bool is_a_body = neck == trunk && (sc_state_is(neck, SC_BLOCK_SNOW_BLOCK) ||
                                           sc_state_is(neck, SC_BLOCK_IRON_BLOCK));
        if (!sc_same_block(state, old) &&
            (is_a_body || sc_tagged(&level->view, SC_TAG_COPPER, neck)))
            sc_note_unsupported(level, pos, "building a golem");
    }
}

const sc_block_rules sc_golem_head_rules = {.on_place = on_place};
