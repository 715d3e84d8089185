// A shelf holds three stacks. Powered shelves that join up are reported as unsupported.
//
// Unverified: no capture of the game checks shelves. The evidence is this project's tests alone.
#include "sim/blocks/containers/containers.h"

// Only a comparator behind the shelf reads it, and gets one bit for each slot that is filled.
static int analog_output(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    const sc_stack *slots = sc_block_entity_at(level, pos)->slots;
    return side == sc_opposite(sc_facing(state))
               ? (slots[0].count > 0) | (slots[1].count > 0) << 1 | (slots[2].count > 0) << 2
               : 0;
}

static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    sc_direction side = sc_clockwise(sc_facing(state));
    bool has_changed = sc_set_block(
        level, pos, sc_state_with_powered(state, sc_is_powered(level, pos)), SC_UPDATE_NEIGHBOURS);
    if (has_changed &&
        (sc_family_of(sc_get_beside(level, pos, side)) == SC_FAMILY_SHELF ||
         sc_family_of(sc_get_beside(level, pos, sc_opposite(side))) == SC_FAMILY_SHELF))
        sc_note_unsupported(level, pos, "joining powered shelves");
}

const sc_block_rules sc_shelf_rules = {.affect_neighbours_after_removal = sc_container_removed,
                                       .neighbour_changed = neighbour_changed,
                                       .analog_output = analog_output,
                                       .use = sc_open_screen,
                                       .block_entity_fields = sc_container_fields,
                                       .pre_remove_side_effects = sc_container_ending};
