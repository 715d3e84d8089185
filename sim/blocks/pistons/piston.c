// Pistons and their heads. A piston decides on an update, and acts in a block event.
#include "sim/base/hash_order.h"
#include "sim/blocks/pistons/moving_piston.h"
#include "sim/blocks/pistons/piston_resolver.h"

// The last is a retraction so soon that a sticky piston lets go of its block.
enum { EXTEND, RETRACT, DROP };
enum {
    START_FLAGS = SC_BY_PISTON | SC_KEEP_CONTENTS,
    QUIET_FLAGS = SC_KEEP_SHAPES | SC_KEEP_CONTENTS
};

// It also answers to what would power the block above it.
static bool has_power(sc_level *level, sc_pos pos, sc_direction facing) {
    return sc_is_powered_but(level, pos, facing) ||
           sc_is_powered_but(level, sc_above(pos), SC_DOWN);
}

static sc_block_entity *extending_at(sc_level *level, sc_pos pos, sc_direction facing) {
    sc_block_entity *entity = sc_moving_at(level, pos);
    return entity && entity->moving.facing == facing && entity->moving.is_extending ? entity : NULL;
}

static void decide(sc_level *level, sc_pos pos, sc_state state) {
    sc_direction facing = sc_facing(state);
    bool is_powered = has_power(level, pos, facing);
    sc_push push;
    if (is_powered == sc_state_test(state, SC_PROPERTY_EXTENDED) ||
        (is_powered && !sc_plan_push(level, pos, facing, true, &push)))
        return;
    const sc_block_entity *load =
        is_powered ? NULL : extending_at(level, sc_step_by(pos, facing, 2), facing);
    bool is_early =
        level->server->phase != SC_PHASE_INPUTS && level->server->phase <= SC_PHASE_BLOCK_EVENTS;
    bool drops = load && (load->moving.old_progress < 0.5F || load->ticked_at == level->game_time ||
                          is_early);
    sc_queue_event(level, (sc_block_event){pos, sc_state_block[state],
                                           is_powered ? EXTEND
                                           : drops    ? DROP
                                                      : RETRACT,
                                           (uint8_t)facing});
}

static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    decide(level, pos, state);
}

static void placed(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    if (!sc_same_block(state, old) && !sc_find_block_entity(level, pos))
        decide(level, pos, state);
}

static sc_state part(sc_block block, sc_direction facing, bool is_sticky) {
    return sc_state_with(sc_state_facing(sc_default_state(block), facing), SC_PROPERTY_TYPE,
                         is_sticky);
}

static void start_move(sc_level *level, sc_pos pos, sc_state carrier, sc_moving_block moving,
                       unsigned flags) {
    sc_set_block(level, pos, carrier, flags);
    if (sc_same_block(sc_get_block(level, pos), carrier))
        sc_block_entity_create(level, pos, carrier)->moving = moving;
}

// The places that nothing moves into become air, in the order of the game's hash map.
static void vacate(sc_level *level, const sc_push *push, const sc_state *states, sc_direction way,
                   const sc_pos *arm) {
    uint8_t order[SC_PUSH_LIMIT];
    int count = 0;
    sc_hash_order(push->moved, push->moved_count, order);
    for (int i = 0; i < push->moved_count; i++) {
        sc_pos pos = push->moved[order[i]];
        bool is_filled = arm && sc_pos_equal(pos, *arm);
        for (int other = 0; other < push->moved_count; other++)
            is_filled |= sc_pos_equal(sc_step(push->moved[other], way), pos);
        if (!is_filled)
            order[count++] = order[i];
    }
    for (int i = 0; i < count; i++)
        sc_set_block(level, push->moved[order[i]], SC_AIR, SC_KEEP_SHAPES | SC_BY_PISTON);
    for (int i = 0; i < count; i++) {
        sc_update_diagonals(level, push->moved[order[i]], states[order[i]], 0, SC_MAX_SHAPE_DEPTH);
        sc_update_shapes(level, push->moved[order[i]], SC_AIR, 0, SC_MAX_SHAPE_DEPTH);
    }
}

static bool move_blocks(sc_level *level, sc_pos pos, sc_state piston, bool is_extending) {
    sc_direction facing = sc_facing(piston), way = is_extending ? facing : sc_opposite(facing);
    sc_pos arm = sc_step(pos, facing);
    if (!is_extending && sc_state_is(sc_get_block(level, arm), SC_BLOCK_PISTON_HEAD))
        sc_set_block(level, arm, SC_AIR, QUIET_FLAGS);
    sc_push push;
    if (!sc_plan_push(level, pos, facing, is_extending, &push))
        return false;
    sc_state carried[SC_PUSH_LIMIT], left[SC_PUSH_LIMIT], broken[G_N_ELEMENTS(push.broken)];
    for (int i = 0; i < push.moved_count; i++)
        carried[i] = sc_get_block(level, push.moved[i]);
    for (int i = push.broken_count; i-- > 0;) {
        broken[i] = sc_get_block(level, push.broken[i]);
        sc_drop_loot(level, push.broken[i], broken[i]);
        sc_set_block(level, push.broken[i], SC_AIR, SC_KEEP_SHAPES);
    }
    sc_state carrier = part(SC_BLOCK_MOVING_PISTON, facing, false);
    for (int i = push.moved_count; i-- > 0;) {
        left[i] = sc_get_block(level, push.moved[i]);
        start_move(
            level, sc_step(push.moved[i], way), carrier,
            (sc_moving_block){.block = carried[i], .facing = facing, .is_extending = is_extending},
            START_FLAGS);
    }
    bool is_sticky = sc_state_is(piston, SC_BLOCK_STICKY_PISTON);
    if (is_extending)
        start_move(level, arm, part(SC_BLOCK_MOVING_PISTON, facing, is_sticky),
                   (sc_moving_block){.block = part(SC_BLOCK_PISTON_HEAD, facing, is_sticky),
                                     .facing = facing,
                                     .is_extending = true,
                                     .is_piston_part = true},
                   START_FLAGS);
    vacate(level, &push, carried, way, is_extending ? &arm : NULL);
    for (int i = push.broken_count; i-- > 0;) {
        if (sc_rules_of(level, broken[i])->removed)
            sc_rules_of(level, broken[i])->removed(level, push.broken[i], broken[i], false);
        sc_update_diagonals(level, push.broken[i], broken[i], 0, SC_MAX_SHAPE_DEPTH);
        sc_update_neighbours(level, push.broken[i], sc_state_block[broken[i]]);
    }
    for (int i = push.moved_count; i-- > 0;)
        sc_update_neighbours(level, push.moved[i], sc_state_block[left[i]]);
    if (is_extending)
        sc_update_neighbours(level, arm, SC_BLOCK_PISTON_HEAD);
    return true;
}

static void retract(sc_level *level, sc_block_event event, sc_state state) {
    sc_direction facing = sc_facing(state);
    sc_pos pos = event.pos, arm = sc_step(pos, facing), load = sc_step(arm, facing);
    bool is_sticky = sc_state_is(state, SC_BLOCK_STICKY_PISTON);
    if (sc_moving_at(level, arm))
        sc_finish_move(level, sc_moving_at(level, arm));
    sc_state carrier = part(SC_BLOCK_MOVING_PISTON, facing, is_sticky),
             closed = sc_state_facing(sc_default_state(event.block), (sc_direction)event.detail);
    start_move(level, pos, carrier,
               (sc_moving_block){.block = closed, .facing = facing, .is_piston_part = true},
               QUIET_FLAGS);
    sc_update_neighbours(level, pos, SC_BLOCK_MOVING_PISTON);
    sc_update_shapes(level, pos, carrier, 0, SC_MAX_SHAPE_DEPTH);
    if (is_sticky && extending_at(level, load, facing))
        sc_finish_move(level, sc_moving_at(level, load));
    else if (is_sticky && event.action == RETRACT &&
             sc_can_be_drawn(level, load, sc_get_block(level, load), sc_opposite(facing)))
        move_blocks(level, pos, state, false);
    else
        sc_remove_block(level, arm);
}

static void act(sc_level *level, sc_block_event event, sc_state state) {
    sc_state extended = sc_state_with_flag(state, SC_PROPERTY_EXTENDED, true);
    bool is_powered = has_power(level, event.pos, sc_facing(state));
    if (event.action == EXTEND) {
        if (!is_powered || !move_blocks(level, event.pos, state, true))
            return;
        sc_set_block(level, event.pos, extended, SC_TELL_NEIGHBOURS | SC_BY_PISTON);
    } else if (is_powered) {
        sc_set_block(level, event.pos, extended, 0);
        return;
    } else {
        retract(level, event, state);
    }
    // The pitch of its sound comes from the level's generator.
    sc_random_float(&level->random);
}

static bool is_base_of(sc_state head, sc_state base) {
    sc_block wanted = sc_state_get(head, SC_PROPERTY_TYPE) == SC_STICKY_PISTON
                          ? SC_BLOCK_STICKY_PISTON
                          : SC_BLOCK_PISTON;
    return sc_state_is(base, wanted) && sc_state_test(base, SC_PROPERTY_EXTENDED) &&
           sc_facing(base) == sc_facing(head);
}

static bool head_survives(sc_view *view, sc_pos pos, sc_state state) {
    sc_state base = sc_view_beside(view, pos, sc_opposite(sc_facing(state)));
    return is_base_of(state, base) ||
           (sc_family_of(base) == SC_FAMILY_MOVING_PISTON && sc_facing(base) == sc_facing(state));
}

static sc_direction base_side(sc_state head) {
    return sc_opposite(sc_facing(head));
}

static sc_state update_head_shape(sc_view *view, sc_shape_change change) {
    return change.toward != base_side(change.state) || head_survives(view, change.pos, change.state)
               ? change.state
               : SC_AIR;
}

static void head_removed(sc_level *level, sc_pos pos, sc_state old, bool moved) {
    sc_pos base = sc_step(pos, sc_opposite(sc_facing(old)));
    if (is_base_of(old, sc_get_block(level, base)))
        sc_destroy_block(level, base, true);
}

static void update_head(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    if (head_survives(&level->view, pos, state))
        sc_update_block(level, sc_step(pos, sc_opposite(sc_facing(state))), source);
}

const sc_block_rules sc_piston_rules = {.placed = placed,
                                        .neighbour_changed = neighbour_changed,
                                        .ignores_repeated_update = true,
                                        .event = act,
                                        .set_placed_by = decide};
const sc_block_rules sc_piston_head_rules = {.removed = head_removed,
                                             .neighbour_changed = update_head,
                                             .update_shape = update_head_shape,
                                             .watched_side = base_side,
                                             .can_survive = head_survives};
