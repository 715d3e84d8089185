// Doors, trapdoors and fence gates, which open by hand, by redstone power or by a wind charge.
//
// Unverified: no capture of the game checks fence gates. At most, this project's own tests do.
#include "sim/blocks/block_set_sounds.h"

static bool is_open(sc_state state) {
    return sc_state_test(state, SC_PROPERTY_OPEN);
}

static bool is_gate(sc_state state) {
    return sc_family_of(state) == SC_FAMILY_FENCE_GATE;
}

static void set(sc_level *level, sc_pos pos, sc_state state, unsigned flags) {
    sc_set_block(level, pos, state, flags);
    if (sc_state_has(state, SC_HAS_FLUID))
        sc_schedule_fluid_tick(&level->view, pos, sc_state_fluid[state]);
}

// Only a change of power moves it, so a powered door that was closed by hand stays closed. The
// change sends shape updates but no neighbour updates. A gate sounds after it, and the others
// before.
static void follow_power(sc_level *level, sc_pos pos, sc_state state, bool is_powered) {
    if (is_powered == sc_state_is_powered(state))
        return;
    bool moves = is_powered != is_open(state);
    if (moves && !is_gate(state))
        sc_announce_switch(level, pos, state, is_powered, NULL);
    set(level, pos,
        sc_state_with_flag(sc_state_with_powered(state, is_powered), SC_PROPERTY_OPEN, is_powered),
        0);
    if (moves && is_gate(state))
        sc_announce_switch(level, pos, state, is_powered, NULL);
}

static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    follow_power(level, pos, state, sc_is_powered(level, pos));
}

static bool is_iron(sc_state state) {
    return sc_state_is(state, SC_BLOCK_IRON_DOOR) || sc_state_is(state, SC_BLOCK_IRON_TRAPDOOR);
}

static bool use(sc_level *level, const sc_click *click, sc_state state) {
    if (is_iron(state))
        return false;
    // A gate swings away from whoever opens it.
    if (is_gate(state) && !is_open(state) &&
        sc_facing(state) == sc_opposite(sc_direction_of_yaw(click->yaw)))
        state = sc_state_facing(state, sc_direction_of_yaw(click->yaw));
    set(level, click->pos, sc_state_toggle(state, SC_PROPERTY_OPEN), 0);
    sc_announce_switch(level, click->pos, state, !is_open(state), click->player);
    return true;
}

// A wind charge moves one that is not powered. It works a door by its lower half, and only a gate
// then updates its neighbours.
static void on_explosion_hit(sc_level *level, sc_pos pos, sc_state state,
                             const sc_explosion *explosion, bool triggers) {
    bool is_upper_half = sc_family_of(state) == SC_FAMILY_DOOR &&
                         sc_state_get(state, SC_PROPERTY_HALF) == SC_UPPER_HALF;
    if (!triggers || is_upper_half || is_iron(state) || sc_state_is_powered(state))
        return;
    set(level, pos, sc_state_toggle(state, SC_PROPERTY_OPEN),
        is_gate(state) ? SC_UPDATE_NEIGHBOURS : 0);
    sc_announce_switch(level, pos, state, !is_open(state), NULL);
}

static sc_direction other_half(sc_state state) {
    return sc_state_get(state, SC_PROPERTY_HALF) == SC_LOWER_HALF ? SC_UP : SC_DOWN;
}

static bool door_survives(sc_view *view, sc_pos pos, sc_state state) {
    return other_half(state) == SC_UP ? sc_has_sturdy_support(view, pos, SC_DOWN)
                                      : sc_same_block(sc_view_beside(view, pos, SC_DOWN), state);
}

// Each half copies its state from the other, which is how both open together.
static sc_state update_door_shape(sc_view *view, sc_shape_change change) {
    if (change.toward != other_half(change.state))
        return change.toward != SC_DOWN || door_survives(view, change.pos, change.state)
                   ? change.state
                   : SC_AIR;
    bool is_paired = sc_family_of(change.neighbour) == SC_FAMILY_DOOR &&
                     other_half(change.neighbour) != change.toward;
    return is_paired ? sc_state_with(change.neighbour, SC_PROPERTY_HALF,
                                     sc_state_get(change.state, SC_PROPERTY_HALF))
                     : SC_AIR;
}

// Power at either half counts. Updates that come from a door of the same kind are ignored.
static void update_door(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    if (!sc_state_is(state, source))
        follow_power(level, pos, state,
                     sc_is_powered(level, pos) ||
                         sc_is_powered(level, sc_step(pos, other_half(state))));
}

// A gate is lower if there is a wall at either of its posts.
static sc_state update_gate_shape(sc_view *view, sc_shape_change change) {
    if (!sc_is_horizontal(change.toward) || !sc_connects_to_gate(change.state, change.toward))
        return change.state;
    sc_state other_side = sc_view_beside(view, change.pos, sc_opposite(change.toward));
    return sc_state_with_flag(change.state, SC_PROPERTY_IN_WALL,
                              sc_tagged(view, SC_TAG_WALLS, change.neighbour) ||
                                  sc_tagged(view, SC_TAG_WALLS, other_side));
}

const sc_block_rules sc_door_rules = {.neighbour_changed = update_door,
                                      .update_shape = update_door_shape,
                                      .can_survive = door_survives,
                                      .use = use,
                                      .on_explosion_hit = on_explosion_hit,
                                      .set_placed_by = sc_place_upper_half};
const sc_block_rules sc_trapdoor_rules = {
    .neighbour_changed = neighbour_changed, .use = use, .on_explosion_hit = on_explosion_hit};
const sc_block_rules sc_fence_gate_rules = {.neighbour_changed = neighbour_changed,
                                            .update_shape = update_gate_shape,
                                            .use = use,
                                            .on_explosion_hit = on_explosion_hit};
