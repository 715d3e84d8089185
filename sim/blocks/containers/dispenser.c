// Dispensers and droppers act on one random slot, four ticks after power arrives.
#include "sim/blocks/containers/dispense_behaviour.h"

enum { DELAY_TICKS = 4 };

// Quasi-connectivity: as with a piston, whatever would power the block above also counts.
static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    bool is_powered = sc_is_powered(level, pos) || sc_is_powered(level, sc_above(pos));
    if (is_powered == sc_state_test(state, SC_PROPERTY_TRIGGERED))
        return;
    if (is_powered)
        sc_schedule_block(level, pos, state, DELAY_TICKS);
    sc_set_block(level, pos, sc_state_with_flag(state, SC_PROPERTY_TRIGGERED, is_powered), 0);
}

// A dropper puts one item in the container that it faces, or throws it out if there is none.
// Returns what is left in the slot.
static sc_stack drop(sc_container *dropper, int slot) {
    sc_direction facing = sc_facing(dropper->state);
    sc_pos front = sc_step(dropper->pos, facing);
    sc_container into = sc_container_near(dropper->level, front, sc_centre_of(front));
    sc_stack stack = *sc_slot(dropper, slot), one = sc_stack_with_count(stack, 1);
    if (!into.size)
        return sc_dispense(dropper, slot);
    if (sc_insert_stack(dropper, &into, one, sc_opposite(facing)).count)
        return stack;
    return sc_stack_with_count(stack, stack.count - 1);
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    sc_container self = sc_block_container(level, pos);
    // Reservoir sampling, as in the game: one random draw for each slot that holds something.
    int chosen = -1, filled = 0;
    for (int slot = 0; slot < self.size; slot++) {
        if (!sc_slot(&self, slot)->count)
            continue;
        filled++;
        if (sc_random_below(&level->random, filled) == 0)
            chosen = slot;
    }
    if (chosen < 0) {
        sc_level_event(level, pos, NULL, SC_EVENT_NOT_DISPENSED, 0);
        if (sc_state_is(state, SC_BLOCK_DISPENSER))
            sc_block_game_event(level, SC_GAME_EVENT_BLOCK_ACTIVATE, pos, NULL, state);
        return;
    }
    sc_stack left =
        sc_state_is(state, SC_BLOCK_DROPPER) ? drop(&self, chosen) : sc_dispense(&self, chosen);
    sc_container_put(&self, chosen, left);
}

const sc_block_rules sc_dispenser_rules = {.affect_neighbours_after_removal = sc_container_removed,
                                           .neighbour_changed = neighbour_changed,
                                           .ignores_repeated_update = true,
                                           .tick = tick,
                                           .analog_output = sc_container_analog_output,
                                           .use = sc_open_screen,
                                           .block_entity_fields = sc_container_fields,
                                           .pre_remove_side_effects = sc_container_ending};
