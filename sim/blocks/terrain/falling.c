#include "sim/blocks/terrain/falling.h"

enum { DELAY_TICKS = 2, EGG_DELAY_TICKS = 5, TOO_FAR = 7 };

sc_entity *sc_start_falling(sc_level *level, sc_pos pos, sc_state state) {
    sc_set_block(level, pos, sc_fluid_block(sc_state_fluid[state]), SC_TELL_NEIGHBOURS);
    sc_entity *entity = sc_entity_spawn(level, SC_ENTITY_FALLING_BLOCK, sc_floor_of(pos));
    sc_as_falling_block(entity)->block = sc_state_with_flag(state, SC_PROPERTY_WATERLOGGED, false);
    sc_as_falling_block(entity)->hurts = sc_tagged(&level->view, SC_TAG_ANVIL, state);
    sc_as_falling_block(entity)->is_spent = sc_has_property(state, SC_PROPERTY_DUSTED);
    return entity;
}

static int32_t delay_ticks(sc_state state) {
    return sc_state_is(state, SC_BLOCK_DRAGON_EGG) ? EGG_DELAY_TICKS : DELAY_TICKS;
}

static void placed(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    sc_schedule_block(level, pos, state, delay_ticks(state));
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    sc_view_schedule(view, change, delay_ticks(change.state));
    return change.state;
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    if (sc_can_fall_into(&level->view, sc_get_beside(level, pos, SC_DOWN)))
        sc_start_falling(level, pos, state);
}

sc_state sc_set_concrete(sc_state powder) {
    return sc_default_state((sc_block)(sc_state_block[powder] - SC_BLOCK_WHITE_CONCRETE_POWDER +
                                       SC_BLOCK_WHITE_CONCRETE));
}

// Water below does not count.
bool sc_is_wet_beside(sc_view *view, sc_pos pos) {
    for (sc_direction side = SC_UP; side < SC_DIRECTIONS; side++)
        if (sc_state_fluid[sc_view_beside(view, pos, side)].kind == SC_WATER &&
            !sc_rests_on(view, pos, side))
            return true;
    return false;
}

static sc_state update_powder_shape(sc_view *view, sc_shape_change change) {
    return sc_is_wet_beside(view, change.pos) ? sc_set_concrete(change.state)
                                              : update_shape(view, change);
}

sc_state sc_fit_scaffolding(sc_view *view, sc_pos pos, sc_state state) {
    sc_state below = sc_view_beside(view, pos, SC_DOWN);
    bool is_stacked = sc_same_block(below, state);
    int distance = is_stacked                        ? sc_state_get(below, SC_PROPERTY_DISTANCE)
                   : sc_rests_on(view, pos, SC_DOWN) ? 0
                                                     : TOO_FAR;
    SC_EACH_HORIZONTAL (side) {
        sc_state neighbour = sc_view_beside(view, pos, side);
        if (sc_same_block(neighbour, state))
            distance = MIN(distance, sc_state_get(neighbour, SC_PROPERTY_DISTANCE) + 1);
    }
    return sc_state_with_flag(sc_state_with(state, SC_PROPERTY_DISTANCE, distance),
                              SC_PROPERTY_BOTTOM, distance > 0 && !is_stacked);
}

static bool scaffolding_survives(sc_view *view, sc_pos pos, sc_state state) {
    return sc_state_get(sc_fit_scaffolding(view, pos, state), SC_PROPERTY_DISTANCE) < TOO_FAR;
}

static void scaffolding_placed(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    sc_schedule_block(level, pos, state, 1);
}

static sc_state update_scaffolding_shape(sc_view *view, sc_shape_change change) {
    sc_view_schedule(view, change, 1);
    return change.state;
}

// One that was put too far out falls; one that loses its support breaks.
static void tick_scaffolding(sc_level *level, sc_pos pos, sc_state state) {
    sc_state fitted = sc_fit_scaffolding(&level->view, pos, state);
    if (sc_state_get(fitted, SC_PROPERTY_DISTANCE) < TOO_FAR)
        sc_set_block(level, pos, fitted, SC_TELL_NEIGHBOURS);
    else if (sc_state_get(state, SC_PROPERTY_DISTANCE) == TOO_FAR)
        sc_start_falling(level, pos, fitted);
    else
        sc_destroy_block(level, pos, true);
}

const sc_block_rules sc_falling_rules = {
    .placed = placed, .update_shape = update_shape, .tick = tick};
const sc_block_rules sc_concrete_powder_rules = {
    .placed = placed, .update_shape = update_powder_shape, .tick = tick};
const sc_block_rules sc_scaffolding_rules = {.placed = scaffolding_placed,
                                             .update_shape = update_scaffolding_shape,
                                             .can_survive = scaffolding_survives,
                                             .tick = tick_scaffolding};
