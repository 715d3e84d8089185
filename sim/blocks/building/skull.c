// Skulls and mob heads. Their `powered` property follows redstone power, which an observer can see.
//
// Unverified: no capture of the game checks how heads take power. At most, this project's own tests
// do.
#include "sim/blocks/families.h"
#include "sim/blocks/mobs/built_mobs.h"

static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    sc_set_block(level, pos, sc_state_with_powered(state, sc_is_powered(level, pos)), 0);
}

static void set_placed_by(sc_level *level, sc_pos pos, sc_state state) {
    sc_try_build_wither(level, pos);
}

const sc_block_rules sc_skull_rules = {.set_placed_by = set_placed_by,
                                       .neighbour_changed = neighbour_changed};
