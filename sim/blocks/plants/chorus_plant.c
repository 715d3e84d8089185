// The support and the connections of chorus stems (chorus plant) and chorus flowers. A block that
// loses its support breaks a tick later. growth/chorus.c makes them grow.
#include "sim/blocks/families.h"

static bool is_stem(sc_state state) {
    return sc_state_is(state, SC_BLOCK_CHORUS_PLANT);
}

// A flower stands on a stem or on the ground, or hangs in the air beside exactly one stem.
static bool flower_survives(sc_view *view, sc_pos pos, sc_state below) {
    int stems = 0, others = 0;
    SC_EACH_HORIZONTAL (side) {
        sc_state neighbour = sc_view_beside(view, pos, side);
        stems += is_stem(neighbour);
        others += !is_stem(neighbour) && !sc_state_has(neighbour, SC_IS_AIR);
    }
    return is_stem(below) || sc_tagged(view, SC_TAG_SUPPORTS_CHORUS_FLOWER, below) ||
           (sc_state_has(below, SC_IS_AIR) && stems == 1 && others == 0);
}

static bool supports_stem(const sc_view *view, sc_state state) {
    return is_stem(state) || sc_tagged(view, SC_TAG_SUPPORTS_CHORUS_PLANT, state);
}

// A stem stands on a stem or on the ground, or branches from a stem beside it that does. It breaks
// if it has a stem beside it and also blocks both above and below.
static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    sc_state below = sc_view_beside(view, pos, SC_DOWN);
    if (!is_stem(state))
        return flower_survives(view, pos, below);
    bool is_hemmed_in = !sc_state_has(below, SC_IS_AIR) &&
                        !sc_state_has(sc_view_beside(view, pos, SC_UP), SC_IS_AIR);
    SC_EACH_HORIZONTAL (side) {
        if (is_stem(sc_view_beside(view, pos, side)) &&
            (is_hemmed_in || supports_stem(view, sc_view_beside(view, sc_below(pos), side))))
            return !is_hemmed_in;
    }
    return supports_stem(view, below);
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    if ((is_stem(change.state) || change.toward != SC_UP) &&
        !can_survive(view, change.pos, change.state)) {
        sc_view_schedule_tick(view, change, 1);
        return change.state;
    }
    return sc_state_with_flag(
        change.state, sc_side_property(change.toward),
        sc_family_of(change.neighbour) == SC_FAMILY_CHORUS ||
            (change.toward == SC_DOWN && supports_stem(view, change.neighbour)));
}

// A flower's loot asks for the entity that broke it.
static void on_projectile_hit(sc_level *level, sc_pos pos, sc_state state, sc_direction face,
                              const sc_entity *projectile) {
    if (!is_stem(state) && sc_projectile_may_interact(level, projectile) &&
        sc_projectile_may_break(level, projectile))
        sc_destroy_block_by(
            level, pos, true,
            sc_entity_of_handle(&level->server->entity_handles, projectile->handle));
}

const sc_block_rules sc_chorus_rules = {.on_projectile_hit = on_projectile_hit,
                                        .update_shape = update_shape,
                                        .can_survive = can_survive,
                                        .tick = sc_break_if_unsupported};
