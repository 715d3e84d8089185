// Rails: their support, the power that runs along powered and activator rails, and how detector
// rails sense minecarts. rail_shape.c chooses their shapes.
#include "sim/blocks/containers/containers.h"
#include "sim/blocks/rails/rail_shape.h"

// How many rails power runs along, and how often a pressed detector rail checks again.
enum { MAX_POWER_DISTANCE = 8, RECHECK_TICKS = 20 };

static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    return sc_has_support_type(sc_support_beside(view, pos, SC_DOWN), SC_SUPPORT_RIGID_UP);
}

// A sloped rail also needs a block under its upper end.
static bool is_supported(sc_level *level, sc_pos pos, sc_state state) {
    int shape = sc_rail_shape(state);
    return can_survive(&level->view, pos, state) &&
           (!sc_rail_slopes(shape) || can_survive(&level->view, sc_rail_end(pos, shape, 1), state));
}

static bool line_is_powered(sc_level *level, sc_pos pos, sc_state state, sc_direction side,
                            int depth);

// Whether the rail at `pos` is a powered one of the same kind and axis, which has power of its own
// or from further along.
static bool passes_power(sc_level *level, sc_pos pos, sc_state kind, sc_direction side, int depth) {
    sc_state state = sc_get_block(level, pos);
    return sc_same_block(state, kind) && sc_state_is_powered(state) &&
           sc_same_axis(sc_rail_ends[sc_rail_shape(state)][0], side) &&
           (sc_is_powered(level, pos) || line_is_powered(level, pos, state, side, depth + 1));
}

// Whether a rail with power of its own lies within eight rails toward `side`. The next rail may be
// a step down.
static bool line_is_powered(sc_level *level, sc_pos pos, sc_state state, sc_direction side,
                            int depth) {
    int shape = sc_rail_shape(state);
    sc_pos next = sc_rail_end(pos, shape, sc_rail_ends[shape][1] == side);
    return depth < MAX_POWER_DISTANCE &&
           (passes_power(level, next, state, side, depth) ||
            (next.y == pos.y && passes_power(level, sc_below(next), state, side, depth)));
}

static void update_power(sc_level *level, sc_pos pos, sc_state state) {
    const sc_direction *ends = sc_rail_ends[sc_rail_shape(state)];
    bool is_powered = sc_is_powered(level, pos) || line_is_powered(level, pos, state, ends[0], 0) ||
                      line_is_powered(level, pos, state, ends[1], 0);
    if (is_powered == sc_state_is_powered(state))
        return;
    sc_set_block(level, pos, sc_state_with_powered(state, is_powered), SC_UPDATE_NEIGHBOURS);
    sc_update_neighbours(level, sc_below(pos), sc_state_block[state]);
    if (sc_rail_slopes(sc_rail_shape(state)))
        sc_update_neighbours(level, sc_above(pos), sc_state_block[state]);
}

static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    if (!sc_same_block(sc_get_block(level, pos), state))
        return;
    if (!is_supported(level, pos, state)) {
        sc_pop_off(level, pos, state);
    } else if (sc_state_is(state, SC_BLOCK_RAIL)) {
        // A plain rail at a T junction switches when a source of power updates it.
        if (sc_state_has(sc_default_state(source), SC_IS_SIGNAL_SOURCE) &&
            sc_count_rails_around(level, pos) == 3)
            sc_update_rail_shape(level, pos, state, false);
    } else if (!sc_state_is(state, SC_BLOCK_DETECTOR_RAIL)) {
        update_power(level, pos, state);
    }
}

static sc_box sensing_box(sc_pos pos) {
    return (sc_box){{pos.x + 0.2, pos.y, pos.z + 0.2},
                    {pos.x + 1 - 0.2, pos.y + 1 - 0.2, pos.z + 1 - 0.2}};
}

// A detector rail gives power while a minecart is on it, and checks again every second. Other rails
// do nothing here.
static void check_for_minecart(sc_level *level, sc_pos pos, sc_state state) {
    if (!sc_state_is(state, SC_BLOCK_DETECTOR_RAIL) || !can_survive(&level->view, pos, state))
        return;
    bool has_cart = false;
    SC_EACH_ENTITY (entity, level, sensing_box(pos)) {
        has_cart |= entity->kind == SC_KIND_MINECART;
    }
    if (has_cart != sc_state_is_powered(state)) {
        sc_set_block(level, pos, sc_state_with_powered(state, has_cart), SC_UPDATE_NEIGHBOURS);
        for (int i = 0, shape = sc_rail_shape(state); i < 2; i++) {
            sc_pos end = sc_rail_end(pos, shape, sc_rail_first_end(shape) ^ i);
            sc_state there = sc_get_block(level, end);
            sc_update_block_as(level, end, there, sc_state_block[there]);
        }
        sc_update_neighbours(level, pos, SC_BLOCK_DETECTOR_RAIL);
        sc_update_neighbours(level, sc_below(pos), SC_BLOCK_DETECTOR_RAIL);
    }
    if (has_cart)
        sc_schedule_block(level, pos, state, RECHECK_TICKS);
    sc_update_comparators(level, pos, SC_BLOCK_DETECTOR_RAIL);
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    if (sc_state_is_powered(state))
        check_for_minecart(level, pos, state);
}

static void entity_inside(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity,
                          bool is_there) {
    if (!sc_state_is_powered(state))
        check_for_minecart(level, pos, state);
}

static void on_place(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    if (sc_same_block(state, old))
        return;
    state = sc_update_rail_shape(level, pos, state, true);
    if (!sc_state_is(state, SC_BLOCK_RAIL))
        sc_update_block_as(level, pos, state, sc_state_block[state]);
    check_for_minecart(level, pos, state);
}

static void affect_neighbours_after_removal(sc_level *level, sc_pos pos, sc_state old, bool moved) {
    if (!moved && sc_rail_slopes(sc_rail_shape(old)))
        sc_update_neighbours(level, sc_above(pos), sc_state_block[old]);
    if (!moved && !sc_state_is(old, SC_BLOCK_RAIL)) {
        sc_update_neighbours(level, pos, sc_state_block[old]);
        sc_update_neighbours(level, sc_below(pos), sc_state_block[old]);
    }
}

// A detector rail gives a comparator the success count of a command block minecart, or else the
// fullness of the first minecart with a container.
//
// Unverified: no capture of the game checks minecarts with containers. The evidence is tests that
// others wrote.
static int analog_output(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    sc_entity *container_cart = NULL;
    SC_EACH_ENTITY (entity, level, sensing_box(pos)) {
        if (entity->type == SC_ENTITY_COMMAND_BLOCK_MINECART && sc_state_is_powered(state))
            return (int)CLAMP(sc_nbt_integer(entity->rest, "SuccessCount", 0), 0, SC_FULL_POWER);
        if (!container_cart && entity->kind == SC_KIND_MINECART && sc_entity_slot_count(entity))
            container_cart = entity;
    }
    sc_container container = container_cart && sc_state_is_powered(state)
                                 ? sc_vehicle_container(level, container_cart)
                                 : (sc_container){0};
    return sc_container_signal(&container);
}

const sc_block_rules sc_rail_rules = {.on_place = on_place,
                                      .affect_neighbours_after_removal =
                                          affect_neighbours_after_removal,
                                      .neighbour_changed = neighbour_changed,
                                      .can_survive = can_survive,
                                      .tick = tick,
                                      .analog_output = analog_output,
                                      .entity_inside = entity_inside};
