// A redstone torch goes out when its block is powered, and burns out if that happens too often.
#include "sim/blocks/families.h"

enum { DELAY_TICKS = 2, MEMORY_TICKS = 60, MOST_TOGGLES = 8, RECOVERY_TICKS = 160 };

// One that stands counts as facing up.
static sc_direction support_side(sc_state state) {
    return sc_opposite(sc_facing(state));
}

static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    return support_side(state) == SC_DOWN ? sc_rests_on_center(view, pos, SC_DOWN)
                                          : sc_rests_on(view, pos, support_side(state));
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    return change.toward != support_side(change.state) ||
                   can_survive(view, change.pos, change.state)
               ? change.state
               : SC_AIR;
}

static void placed(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    sc_update_two_deep(level, pos, sc_state_block[state]);
}

static void removed(sc_level *level, sc_pos pos, sc_state old, bool moved) {
    if (!moved)
        sc_update_two_deep(level, pos, sc_state_block[old]);
}

static bool should_change(sc_level *level, sc_pos pos, sc_state state) {
    return sc_state_test(state, SC_PROPERTY_LIT) ==
           sc_is_powered_from(level, pos, support_side(state));
}

static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    if (should_change(level, pos, state) && !sc_ticks_now(level, pos, state))
        sc_schedule_block(level, pos, state, DELAY_TICKS);
}

static bool is_burnt_out(const sc_level *level, sc_pos pos) {
    int toggles = 0;
    for (size_t i = level->queues->torch_toggles.count;
         i-- > 0 &&
         level->game_time - level->queues->torch_toggles.items[i].game_time <= MEMORY_TICKS;)
        toggles += sc_pos_equal(level->queues->torch_toggles.items[i].pos, pos);
    return toggles >= MOST_TOGGLES;
}

// The old ones are let go in bulk, when they are half of the list.
static void remember_toggle(sc_level *level, sc_pos pos) {
    __auto_type all = &level->queues->torch_toggles;
    size_t half = all->count / 2;
    if (half && level->game_time - all->items[half - 1].game_time > MEMORY_TICKS) {
        all->count -= half;
        memmove(all->items, all->items + half, all->count * sizeof *all->items);
    }
    SC_PUSH(*all, (sc_torch_toggle){pos, level->game_time});
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    bool is_lit = sc_state_test(state, SC_PROPERTY_LIT);
    if (!should_change(level, pos, state) || (!is_lit && is_burnt_out(level, pos)))
        return;
    sc_set_block(level, pos, sc_state_toggle(state, SC_PROPERTY_LIT), SC_TELL_NEIGHBOURS);
    if (!is_lit)
        return;
    remember_toggle(level, pos);
    if (is_burnt_out(level, pos))
        sc_schedule_block(level, pos, sc_get_block(level, pos), RECOVERY_TICKS);
}

const sc_block_rules sc_redstone_torch_rules = {.placed = placed,
                                                .removed = removed,
                                                .neighbour_changed = neighbour_changed,
                                                .ignores_repeated_update = true,
                                                .update_shape = update_shape,
                                                .can_survive = can_survive,
                                                .tick = tick};
