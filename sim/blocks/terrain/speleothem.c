// Pointed dripstone and sulfur spikes taper to a tip. Without support, a stalactite falls and a
// stalagmite breaks. growth/speleothem_growth.c makes them drip and grow.
//
// Unverified: no capture of the game checks speleothems in a ticking world. The evidence is this
// project's tests alone.
#include "sim/blocks/terrain/speleothem.h"

#include "sim/blocks/terrain/falling.h"

// Whether the other block is part of the same stalactite or stalagmite.
static bool continues(sc_state state, sc_state other) {
    return sc_same_block(state, other) && sc_tip_direction(other) == sc_tip_direction(state);
}

static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    sc_state root = sc_view_beside(view, pos, sc_opposite(sc_tip_direction(state)));
    return sc_face_sturdy(root, sc_tip_direction(state)) || continues(state, root);
}

static int fitted_thickness(sc_view *view, sc_pos pos, sc_state state) {
    sc_state next = sc_view_beside(view, pos, sc_tip_direction(state));
    if (!continues(state, next))
        return sc_same_block(state, next) && (sc_speleothem_thickness(state) == SC_MERGED_TIP ||
                                              sc_speleothem_thickness(next) == SC_MERGED_TIP)
                   ? SC_MERGED_TIP
                   : SC_TIP;
    if (sc_speleothem_thickness(next) <= SC_TIP)
        return SC_FRUSTUM;
    return continues(state, sc_view_beside(view, pos, sc_opposite(sc_tip_direction(state))))
               ? SC_SPIKE_MIDDLE
               : SC_SPIKE_BASE;
}

// A stalactite that is about to fall keeps its shape.
static sc_state update_shape(sc_view *view, sc_shape_change change) {
    bool hangs = sc_tip_direction(change.state) == SC_DOWN;
    if (sc_is_horizontal(change.toward) ||
        (hangs && view->has_tick(view, change.pos, change.state)))
        return change.state;
    if (change.toward == sc_tip_direction(change.state) ||
        can_survive(view, change.pos, change.state))
        return sc_state_with(change.state, SC_PROPERTY_THICKNESS,
                             fitted_thickness(view, change.pos, change.state));
    sc_view_schedule_tick(view, change, hangs ? 2 : 1);
    return change.state;
}

// A stalactite falls all at once, from this block down to its tip. The tip hurts, and more so if
// the stalactite was long.
static void tick(sc_level *level, sc_pos pos, sc_state state) {
    enum { LEAST_DAMAGE_PER_BLOCK = 6 };
    if (sc_tip_direction(state) == SC_UP) {
        sc_break_if_unsupported(level, pos, state);
        return;
    }
    int32_t length = 1;
    for (sc_state part = state; continues(state, part); part = sc_get_block(level, pos), length++) {
        sc_falling_block_state *falling = sc_as_falling_block(sc_start_falling(level, pos, part));
        if (sc_speleothem_thickness(part) <= SC_TIP) {
            falling->hurts = true;
            falling->damage_per_block = (float)MAX(length, LEAST_DAMAGE_PER_BLOCK);
            break;
        }
        pos.y--;
    }
}

// The tip of a dripstone stalagmite doubles the damage of a fall, and counts it as longer.
static void fall_on(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity,
                    double distance) {
    if (sc_state_is(state, SC_BLOCK_POINTED_DRIPSTONE) && sc_tip_direction(state) == SC_UP &&
        sc_speleothem_thickness(state) == SC_TIP)
        sc_cause_fall_damage(level, entity, distance + 2.5, 2, sc_damage_of("stalagmite"));
    else
        sc_cause_fall_damage(level, entity, distance, 1, sc_damage_of("fall"));
}

// Only a trident breaks one, and only at some speed.
static void on_projectile_hit(sc_level *level, sc_pos pos, sc_state state, sc_direction face,
                              const sc_entity *projectile) {
    if (projectile->type == SC_ENTITY_TRIDENT &&
        sqrt(sc_vec_length_squared(projectile->velocity)) > 0.6 &&
        sc_projectile_may_interact(level, projectile) && sc_projectile_may_break(level, projectile))
        sc_destroy_block(level, pos, true);
}

const sc_block_rules sc_speleothem_rules = {.on_projectile_hit = on_projectile_hit,
                                            .fall_on = fall_on,
                                            .update_shape = update_shape,
                                            .can_survive = can_survive,
                                            .tick = tick};
