// A bubble column fills the water sources above soul sand or magma. Soul sand's lifts entities, and
// magma's, a whirlpool, drags them down.
#include "sim/blocks/fluids/bubble_column.h"
#include "sim/blocks/families.h"

enum { DELAY_TICKS = 5 };

// Returns what belongs above that block: a column, or else plain water.
static sc_state column_over(const sc_view *view, sc_state below) {
    bool drags = sc_tagged(view, SC_TAG_ENABLES_BUBBLE_COLUMN_DRAG_DOWN, below);
    if (drags || sc_tagged(view, SC_TAG_ENABLES_BUBBLE_COLUMN_PUSH_UP, below))
        return sc_state_with_flag(sc_default_state(SC_BLOCK_BUBBLE_COLUMN), SC_PROPERTY_DRAG,
                                  drags);
    return sc_state_is(below, SC_BLOCK_BUBBLE_COLUMN) ? below : sc_default_state(SC_BLOCK_WATER);
}

static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    return sc_same_block(column_over(view, sc_view_beside(view, pos, SC_DOWN)), state);
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    if (change.toward == SC_DOWN ||
        (change.toward == SC_UP && change.neighbour == sc_default_state(SC_BLOCK_WATER)) ||
        !can_survive(view, change.pos, change.state))
        sc_view_schedule_tick(view, change, DELAY_TICKS);
    return change.state;
}

// The whole column changes in one tick, from here up to the first block that is already right.
static void tick(sc_level *level, sc_pos pos, sc_state state) {
    sc_state column = column_over(&level->view, sc_get_beside(level, pos, SC_DOWN));
    sc_set_block(level, pos, column, 0);
    for (pos.y++; sc_can_become_bubble_column(sc_get_block(level, pos)); pos.y++) {
        if (!sc_set_block(level, pos, column, 0))
            break;
    }
}

// The column speeds an entity up to a limit, which is higher in its top block. Speeds are in blocks
// per tick.
static double accelerated(double speed, bool drags, bool is_surface) {
    if (drags)
        return sc_max(is_surface ? -0.9 : -0.3, speed - 0.03);
    return is_surface ? sc_min(1.8, speed + 0.1) : sc_min(0.7, speed + 0.06);
}

static void entity_inside(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity,
                          bool is_there) {
    sc_state above = sc_get_beside(level, pos, SC_UP);
    bool is_surface = !sc_state_collision[above] && !sc_state_has(above, SC_HAS_FLUID);
    sc_vec velocity = entity->velocity;
    if (!is_there)
        return;
    if (is_surface && entity->kind == SC_KIND_BOAT) {
        sc_note_unsupported(level, pos, "a boat over a bubble column");
        return;
    }
    velocity.y = accelerated(velocity.y, sc_state_test(state, SC_PROPERTY_DRAG), is_surface);
    sc_set_velocity(entity, velocity);
    // At the surface, the game draws eight doubles to place the particles of a splash.
    if (is_surface)
        sc_random_skip(&level->random, 16);
    else
        entity->fall_distance = 0;
}

const sc_block_rules sc_bubble_column_rules = {.update_shape = update_shape,
                                               .can_survive = can_survive,
                                               .tick = tick,
                                               .entity_inside = entity_inside};
