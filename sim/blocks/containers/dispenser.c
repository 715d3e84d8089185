// Dispensers and droppers act on a random slot, four ticks after they or the block above get power.
#include "sim/blocks/containers/dispense_behaviour.h"

enum { DELAY_TICKS = 4 };

static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    bool is_powered = sc_is_powered(level, pos) || sc_is_powered(level, sc_above(pos));
    if (is_powered == sc_state_test(state, SC_PROPERTY_TRIGGERED))
        return;
    if (is_powered)
        sc_schedule_block(level, pos, state, DELAY_TICKS);
    sc_set_block(level, pos, sc_state_with_flag(state, SC_PROPERTY_TRIGGERED, is_powered), 0);
}

// Returns what is left in the slot.
static sc_stack drop(sc_container *dropper, int slot) {
    sc_direction facing = sc_facing(dropper->state);
    sc_pos front = sc_step(dropper->pos, facing);
    sc_container into = sc_container_near(dropper->level, front, sc_middle_of(front));
    sc_stack stack = *sc_slot(dropper, slot), one = sc_stack_counted(stack, 1);
    if (!into.size)
        sc_throw_out(dropper->level, dropper->pos, facing, one);
    else if (sc_insert(dropper, &into, one, sc_opposite(facing)).count)
        return stack;
    return sc_stack_counted(stack, stack.count - 1);
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    sc_container self = sc_container_in(level, pos);
    int chosen = -1;
    for (int slot = 0, seen = 0; slot < self.size; slot++)
        if (sc_slot(&self, slot)->count && sc_random_below(&level->random, ++seen) == 0)
            chosen = slot;
    if (chosen >= 0)
        sc_container_put(&self, chosen,
                         sc_state_is(state, SC_BLOCK_DROPPER) ? drop(&self, chosen)
                                                              : sc_dispense(&self, chosen));
}

const sc_block_rules sc_dispenser_rules = {.removed = sc_container_removed,
                                           .neighbour_changed = neighbour_changed,
                                           .ignores_repeated_update = true,
                                           .tick = tick,
                                           .analog = sc_read_container,
                                           .use = sc_open_screen,
                                           .fields = sc_container_fields,
                                           .ending = sc_container_ending};
