// Pressure plates. An entity's touch presses a plate, which then counts the entities on it again at
// intervals until none is left. A weighted plate's signal grows with the count.
#include "sim/blocks/block_set_sounds.h"

// How long a pressed plate waits before it counts again.
enum { PLAIN_TICKS = 20, WEIGHTED_TICKS = 10 };

// How many entities give full power on each weighted plate.
enum { LIGHT_MAX_WEIGHT = 15, HEAVY_MAX_WEIGHT = 150 };

static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    return sc_has_support_type(sc_support_beside(view, pos, SC_DOWN),
                               SC_SUPPORT_RIGID_UP | SC_SUPPORT_CENTER_UP);
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    return change.toward != SC_DOWN || can_survive(view, change.pos, change.state) ? change.state
                                                                                   : SC_AIR;
}

static int max_weight(sc_state state) {
    if (!sc_has_property(state, SC_PROPERTY_POWER))
        return 1;
    return sc_state_is(state, SC_BLOCK_LIGHT_WEIGHTED_PRESSURE_PLATE) ? LIGHT_MAX_WEIGHT
                                                                      : HEAVY_MAX_WEIGHT;
}

// Stone plates count only mobs and players.
static int signal_strength(sc_level *level, sc_pos pos, sc_state state) {
    bool only_living = sc_state_is(state, SC_BLOCK_STONE_PRESSURE_PLATE) ||
                       sc_state_is(state, SC_BLOCK_POLISHED_BLACKSTONE_PRESSURE_PLATE);
    int count = 0;
    SC_EACH_ENTITY (entity, level, sc_column_box(pos, 14, 0, 4)) {
        if (sc_entity_is_intangible(entity) || entity->type == SC_ENTITY_BAT)
            continue;
        if (!only_living || entity->living || entity->player)
            count++;
    }
    int most = max_weight(state);
    return (int)ceilf((float)MIN(count, most) / (float)most * SC_FULL_POWER);
}

// The block below is strongly powered, so its neighbours are updated too.
static void update_neighbours(sc_level *level, sc_pos pos, sc_state state) {
    sc_update_neighbours(level, pos, sc_state_block[state]);
    sc_update_neighbours(level, sc_below(pos), sc_state_block[state]);
}

// `cause` is the entity that has touched it, or NULL.
static void check_pressed(sc_level *level, sc_pos pos, sc_state state, const sc_entity *cause) {
    int power = signal_strength(level, pos, state), old_power = sc_state_traits[state].signal;
    if (power != old_power) {
        // A plate has either `powered` or `power`; setting the other changes nothing.
        sc_set_block(
            level, pos,
            sc_state_with(sc_state_with_powered(state, power > 0), SC_PROPERTY_POWER, power), 0);
        update_neighbours(level, pos, state);
    }
    if ((power > 0) != (old_power > 0))
        sc_announce_switch(level, pos, state, power > 0, cause);
    if (power > 0)
        sc_schedule_block(level, pos, state,
                          sc_has_property(state, SC_PROPERTY_POWER) ? WEIGHTED_TICKS : PLAIN_TICKS);
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    if (sc_state_traits[state].signal)
        check_pressed(level, pos, state, NULL);
}

static void entity_inside(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity,
                          bool is_there) {
    if (!sc_state_traits[state].signal)
        check_pressed(level, pos, state, entity);
}

static void affect_neighbours_after_removal(sc_level *level, sc_pos pos, sc_state old, bool moved) {
    if (!moved && sc_state_traits[old].signal)
        update_neighbours(level, pos, old);
}

const sc_block_rules sc_pressure_plate_rules = {.affect_neighbours_after_removal =
                                                    affect_neighbours_after_removal,
                                                .update_shape = update_shape,
                                                .can_survive = can_survive,
                                                .tick = tick,
                                                .entity_inside = entity_inside};
