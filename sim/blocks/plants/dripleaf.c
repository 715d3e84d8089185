// Big dripleaf and its stem. The leaf tilts in steps under an entity, and later springs back.
// Redstone power holds it upright.
//
// Unverified: no recording checks a dripleaf under water, or one that a projectile hits.
#include "sim/blocks/families.h"

// The values of `tilt`.
enum { UPRIGHT, UNSTABLE, PARTIAL, FULL };

// How long the leaf takes over each step down, and how long it stays fully tilted.
enum { TILT_TICKS = 10, RECOVERY_TICKS = 100 };

static bool is_leaf(sc_state state) {
    return sc_state_is(state, SC_BLOCK_BIG_DRIPLEAF);
}

static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    sc_state below = sc_view_beside(view, pos, SC_DOWN);
    bool stands =
        sc_tagged(view, SC_TAG_SUPPORTS_BIG_DRIPLEAF, below) ||
        (sc_family_of(below) == SC_FAMILY_BIG_DRIPLEAF && (is_leaf(state) || !is_leaf(below)));
    return stands && (is_leaf(state) ||
                      sc_family_of(sc_view_beside(view, pos, SC_UP)) == SC_FAMILY_BIG_DRIPLEAF);
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    if (!is_leaf(change.state)) {
        if (!sc_is_horizontal(change.toward) && !can_survive(view, change.pos, change.state))
            sc_view_schedule_tick(view, change, 1);
        return change.state;
    }
    if (change.toward == SC_DOWN && !can_survive(view, change.pos, change.state))
        return SC_AIR;
    return change.toward == SC_UP && is_leaf(change.neighbour)
               ? sc_state_as(change.state, SC_BLOCK_BIG_DRIPLEAF_STEM)
               : change.state;
}

// The first step down is silent, and makes no vibration.
static void tilt(sc_level *level, sc_pos pos, sc_state state, int angle) {
    bool has_changed = sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_TILT, angle), 0);
    if (has_changed && angle != UNSTABLE)
        sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, pos, NULL, SC_AIR);
    if (angle == UPRIGHT ? has_changed : angle != UNSTABLE) {
        float pitch = sc_random_float(&level->random) * (1.2F - 0.8F) + 0.8F;
        sc_block_sound(level, pos, NULL,
                       angle == UPRIGHT ? "block.big_dripleaf.tilt_up"
                                        : "block.big_dripleaf.tilt_down",
                       1, pitch);
    }
    if (angle != UPRIGHT)
        sc_schedule_block(level, pos, state, angle == FULL ? RECOVERY_TICKS : TILT_TICKS);
}

static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    if (sc_is_powered(level, pos))
        tilt(level, pos, state, UPRIGHT);
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    int angle = sc_state_get(state, SC_PROPERTY_TILT);
    if (is_leaf(state))
        tilt(level, pos, state,
             angle == UPRIGHT || angle == FULL || sc_is_powered(level, pos) ? UPRIGHT : angle + 1);
    else
        sc_break_if_unsupported(level, pos, state);
}

static void on_projectile_hit(sc_level *level, sc_pos pos, sc_state state, sc_direction face,
                              const sc_entity *projectile) {
    if (is_leaf(state))
        tilt(level, pos, state, FULL);
}

// The entity must stand on the leaf, which starts 11 sixteenths up.
static void entity_inside(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity,
                          bool is_there) {
    if (is_leaf(state) && sc_state_get(state, SC_PROPERTY_TILT) == UPRIGHT &&
        entity->is_on_ground && entity->pos.y > pos.y + 0.6875 && !sc_is_powered(level, pos))
        tilt(level, pos, state, UNSTABLE);
}

const sc_block_rules sc_big_dripleaf_rules = {.neighbour_changed = neighbour_changed,
                                              .update_shape = update_shape,
                                              .can_survive = can_survive,
                                              .tick = tick,
                                              .entity_inside = entity_inside,
                                              .on_projectile_hit = on_projectile_hit};
