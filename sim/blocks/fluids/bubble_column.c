// A bubble column fills the water sources above soul sand or magma. Soul sand's lifts entities, and
// magma's, a whirlpool, drags them down.
#include "sim/blocks/fluids/bubble_column.h"
#include "sim/blocks/families.h"

enum { DELAY_TICKS = 5, ROCKING_TICKS = 60 };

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
// per tick. No projectile but an ender pearl has a limit.
static double accelerated(const sc_entity *entity, bool drags, bool is_surface) {
    double speed = entity->velocity.y + (is_surface ? 0.1 : 0.06);
    if (drags)
        speed = entity->velocity.y - 0.03;
    if (sc_is_projectile(entity) && entity->type != SC_ENTITY_ENDER_PEARL)
        return speed;
    if (drags)
        return sc_max(is_surface ? -0.9 : -0.3, speed);
    return sc_min(is_surface ? 1.8 : 0.7, speed);
}

// A boat on the surface only rocks, until its own tick throws or sinks it.
static void rock_boat(sc_entity *boat, bool drags) {
    sc_boat_state *state = sc_as_boat(boat);
    state->is_over_bubbles = true;
    state->is_over_whirlpool = drags;
    if (state->bubble_ticks == 0)
        state->bubble_ticks = ROCKING_TICKS;
    if (state->submerged_ticks > 0 || sc_random_below(&boat->random, 100) != 0)
        return;
    // The game draws the pitch and the place of a splash that only a client shows.
    sc_random_skip(&boat->random, 3);
    const sc_entity *first = boat->passengers.count ? sc_passenger_of(boat, 0) : NULL;
    sc_entity_game_event(boat, SC_GAME_EVENT_SPLASH, first && first->living ? first : NULL);
}

static void entity_inside(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity,
                          bool is_there) {
    sc_state above = sc_get_beside(level, pos, SC_UP);
    bool is_surface = !sc_state_collision[above] && !sc_state_has(above, SC_HAS_FLUID),
         drags = sc_state_test(state, SC_PROPERTY_DRAG);
    if (!is_there || (entity->kind == SC_KIND_ARROW && sc_as_arrow(entity)->is_in_ground))
        return;
    if (is_surface && entity->kind == SC_KIND_BOAT) {
        rock_boat(entity, drags);
        return;
    }
    entity->velocity.y = accelerated(entity, drags, is_surface);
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
