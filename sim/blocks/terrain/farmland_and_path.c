// Farmland and dirt paths turn into dirt a tick after a solid block is put on them. growth/crops.c
// has the moisture of farmland.
//
// Unverified: a recording checks dirt paths, but none checks trampling.
#include "sim/blocks/families.h"

static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    sc_state above = sc_view_beside(view, pos, SC_UP);
    if (!sc_state_has(above, SC_IS_SOLID))
        return true;
    bool is_farmland = sc_state_is(state, SC_BLOCK_FARMLAND);
    if (is_farmland && sc_view_has_change(view, SC_TAG_SPARES_FARMLAND))
        return sc_tagged(view, SC_TAG_MAINTAINS_FARMLAND, above);
    return sc_family_of(above) == SC_FAMILY_FENCE_GATE ||
           (is_farmland && sc_family_of(above) == SC_FAMILY_MOVING_PISTON);
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    if (change.toward == SC_UP && !can_survive(view, change.pos, change.state))
        sc_view_schedule_tick(view, change, 1);
    return change.state;
}

static void turn_to_dirt(sc_level *level, sc_pos pos, const sc_entity *cause) {
    sc_state dirt = sc_default_state(SC_BLOCK_DIRT);
    sc_push_entities_up(level, pos, sc_get_block(level, pos), dirt);
    sc_set_block(level, pos, dirt, SC_UPDATE_NEIGHBOURS);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, pos, cause, dirt);
}

void sc_turn_to_dirt(sc_level *level, sc_pos pos) {
    turn_to_dirt(level, pos, NULL);
}

// The draw is made for any entity, but a small one does no harm.
static void fall_on(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity,
                    double fall_distance) {
    if (sc_state_is(state, SC_BLOCK_FARMLAND) &&
        sc_random_float(&level->random) < fall_distance - 0.5 && sc_may_trample(entity) &&
        sc_is_big_enough_to_trample(entity))
        turn_to_dirt(level, pos, entity);
    sc_cause_fall_damage(level, entity, fall_distance, 1, sc_damage_of("fall"));
}

// Farmland is spared if the block above has gone again by this tick. A path is not.
static void tick(sc_level *level, sc_pos pos, sc_state state) {
    if (!sc_state_is(state, SC_BLOCK_FARMLAND) || !can_survive(&level->view, pos, state))
        sc_turn_to_dirt(level, pos);
}

const sc_block_rules sc_farmland_and_path_rules = {
    .update_shape = update_shape, .can_survive = can_survive, .tick = tick, .fall_on = fall_on};
