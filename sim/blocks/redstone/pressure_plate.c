// A pressure plate is pressed by a touch, and then looks again at intervals.
#include "sim/blocks/families.h"

enum { PLAIN_TICKS = 20, WEIGHTED_TICKS = 10, LIGHT_LOAD = 15, HEAVY_LOAD = 150 };

static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    return sc_holds(sc_support_beside(view, pos, SC_DOWN), SC_HOLDS_ON_RIM | SC_HOLDS_ON_CENTER);
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    return change.toward != SC_DOWN || can_survive(view, change.pos, change.state) ? change.state
                                                                                   : SC_AIR;
}

static int pressure(sc_level *level, sc_pos pos, sc_state state) {
    bool needs_life = sc_state_is(state, SC_BLOCK_STONE_PRESSURE_PLATE) ||
                      sc_state_is(state, SC_BLOCK_POLISHED_BLACKSTONE_PRESSURE_PLATE);
    int count = 0;
    SC_EACH_ENTITY (entity, level, sc_column_box(pos, 14, 0, 4)) {
        count += !sc_entity_is_ghostly(entity) && entity->type != SC_ENTITY_BAT &&
                 (!needs_life || entity->kind == SC_KIND_LIVING || entity->player);
    }
    int load = !sc_has_property(state, SC_PROPERTY_POWER)                   ? 1
               : sc_state_is(state, SC_BLOCK_LIGHT_WEIGHTED_PRESSURE_PLATE) ? LIGHT_LOAD
                                                                            : HEAVY_LOAD;
    return (int)ceilf((float)MIN(count, load) / (float)load * SC_FULL_POWER);
}

static void announce(sc_level *level, sc_pos pos, sc_state state) {
    sc_update_neighbours(level, pos, sc_state_block[state]);
    sc_update_neighbours(level, sc_below(pos), sc_state_block[state]);
}

static void weigh(sc_level *level, sc_pos pos, sc_state state) {
    int power = pressure(level, pos, state);
    if (power != sc_state_traits[state].signal) {
        sc_set_block(level, pos,
                     sc_state_with(sc_switched(state, power > 0), SC_PROPERTY_POWER, power), 0);
        announce(level, pos, state);
    }
    if (power > 0)
        sc_schedule_block(level, pos, state,
                          sc_has_property(state, SC_PROPERTY_POWER) ? WEIGHTED_TICKS : PLAIN_TICKS);
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    if (sc_state_traits[state].signal)
        weigh(level, pos, state);
}

static void touched(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity, bool is_there) {
    if (!sc_state_traits[state].signal)
        weigh(level, pos, state);
}

static void removed(sc_level *level, sc_pos pos, sc_state old, bool moved) {
    if (!moved && sc_state_traits[old].signal)
        announce(level, pos, old);
}

const sc_block_rules sc_plate_rules = {.removed = removed,
                                       .update_shape = update_shape,
                                       .can_survive = can_survive,
                                       .tick = tick,
                                       .touched = touched};
