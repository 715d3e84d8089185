// Magma and soul sand in the versions before SC_WATER_STARTS_BUBBLES, where a tick of their own
// starts the bubble column above them. In every version, magma burns the living who step on it.
//
// Unverified: a saved world checks magma's ticks, but none has soul sand under water.
#include "sim/blocks/families.h"
#include "sim/blocks/fluids/bubble_column.h"

static void schedule(sc_view *view, sc_pos pos, sc_state state) {
    if (!sc_water_starts_bubbles(view))
        view->schedule(view, SC_BLOCK_TICKS, pos, sc_state_block[state], SC_BUBBLE_START_TICKS);
}

static void on_place(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    schedule(&level->view, pos, state);
}

static sc_direction watched_side(sc_state state) {
    return SC_UP;
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    if (change.toward == SC_UP && sc_state_is(change.neighbour, SC_BLOCK_WATER))
        schedule(view, change.pos, change.state);
    return change.state;
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    sc_state above = sc_get_beside(level, pos, SC_UP);
    if (!sc_water_starts_bubbles(&level->view) && sc_can_become_bubble_column(above))
        sc_bubble_column_rules.tick(level, sc_above(pos), above);
}

static void step_on(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity) {
    if (sc_state_is(state, SC_BLOCK_MAGMA_BLOCK) && entity->living && !sc_is_sneaking(entity))
        sc_entity_hurt(level, entity, 1, sc_damage_of("hot_floor"));
}

const sc_block_rules sc_bubble_source_rules = {.step_on = step_on,
                                               .on_place = on_place,
                                               .update_shape = update_shape,
                                               .watched_side = watched_side,
                                               .tick = tick};
