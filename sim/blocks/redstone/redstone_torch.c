// A redstone torch is an inverter: it goes out two ticks after the block that it is attached to is
// powered, and lights two ticks after that ends.
//
// Torch burnout: a torch that goes out for the eighth time within 60 ticks cannot light again until
// some of those toggles are older than that, and schedules a tick to try after 160. The toggles are
// kept by the level and by position, so a new torch in the same place inherits them.
#include "sim/blocks/families.h"

enum { DELAY_TICKS = 2, BURNOUT_WINDOW_TICKS = 60, BURNOUT_TOGGLES = 8, RESTART_DELAY_TICKS = 160 };

// The number of the level event that makes it smoke and hiss.
enum { BURNOUT_EVENT = 1502 };

// A standing torch has no `facing`, and counts as facing up.
static sc_direction support_side(sc_state state) {
    return sc_opposite(sc_facing(state));
}

static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    return support_side(state) == SC_DOWN ? sc_has_center_support(view, pos, SC_DOWN)
                                          : sc_has_sturdy_support(view, pos, support_side(state));
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    return change.toward != support_side(change.state) ||
                   can_survive(view, change.pos, change.state)
               ? change.state
               : SC_AIR;
}

// Toggling a torch also runs this hook, which is how its change reaches the neighbours of the block
// that it powers.
static void on_place(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    sc_update_two_deep(level, pos, sc_state_block[state]);
}

static void affect_neighbours_after_removal(sc_level *level, sc_pos pos, sc_state old, bool moved) {
    if (!moved)
        sc_update_two_deep(level, pos, sc_state_block[old]);
}

static bool should_change(sc_level *level, sc_pos pos, sc_state state) {
    return sc_state_test(state, SC_PROPERTY_LIT) ==
           sc_is_powered_from(level, pos, support_side(state));
}

static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    if (should_change(level, pos, state) && !sc_will_tick_this_tick(level, pos, state))
        sc_schedule_block(level, pos, state, DELAY_TICKS);
}

static bool is_burnt_out(const sc_level *level, sc_pos pos) {
    __auto_type all = &level->queues->torch_toggles;
    int toggles = 0;
    // The list is in order of time, so the search starts from the newest.
    for (size_t i = all->count; i-- > 0;) {
        if (level->game_time - all->items[i].game_time > BURNOUT_WINDOW_TICKS)
            break;
        if (sc_pos_equal(all->items[i].pos, pos))
            toggles++;
    }
    return toggles >= BURNOUT_TOGGLES;
}

// Expired toggles are removed only once they make up half of the list, so that each call is cheap.
static void remember_toggle(sc_level *level, sc_pos pos) {
    __auto_type all = &level->queues->torch_toggles;
    size_t half = all->count / 2;
    if (half && level->game_time - all->items[half - 1].game_time > BURNOUT_WINDOW_TICKS) {
        all->count -= half;
        memmove(all->items, all->items + half, all->count * sizeof *all->items);
    }
    SC_PUSH(*all, (sc_torch_toggle){pos, level->game_time});
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    bool is_lit = sc_state_test(state, SC_PROPERTY_LIT);
    if (!should_change(level, pos, state) || (!is_lit && is_burnt_out(level, pos)))
        return;
    sc_set_block(level, pos, sc_state_toggle(state, SC_PROPERTY_LIT), SC_UPDATE_NEIGHBOURS);
    if (!is_lit)
        return;
    remember_toggle(level, pos);
    if (!is_burnt_out(level, pos))
        return;
    sc_level_event(level, pos, NULL, BURNOUT_EVENT, 0);
    sc_schedule_block(level, pos, sc_get_block(level, pos), RESTART_DELAY_TICKS);
}

const sc_block_rules sc_redstone_torch_rules = {.on_place = on_place,
                                                .affect_neighbours_after_removal =
                                                    affect_neighbours_after_removal,
                                                .neighbour_changed = neighbour_changed,
                                                .ignores_repeated_update = true,
                                                .update_shape = update_shape,
                                                .can_survive = can_survive,
                                                .tick = tick};
