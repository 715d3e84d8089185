// Pistons and sticky pistons, the game's PistonBaseBlock.
//
// A piston acts in two steps. On a neighbour update it compares its power with its state, and
// queues a block event if they differ. In the block event it checks its power again, and then
// replaces each block that it moves by a moving piston (moving_piston.h). A block event may queue
// others that run in the same game tick, so power can come and go within one tick. That is a 0-tick
// pulse, and a piston answers it if its event runs while the power is there.
//
// Block dropping: a sticky piston that retracts while the block that it pushed is still moving does
// not pull that block back. It ends the block's move at once instead, so after a 0-tick pulse the
// block arrives in the tick in which it left.
#include "sim/base/hash_order.h"
#include "sim/blocks/pistons/moving_piston.h"
#include "sim/blocks/pistons/piston_resolver.h"
#include "sim/level/foreign.h"

// The actions of a piston's block event, numbered as in the game. DROP is a retraction that comes
// so soon that a sticky piston leaves its block behind.
enum { EXTEND, RETRACT, DROP };

// Neither set of flags sends neighbour updates; the piston sends those later, in its own order. The
// first does send shape updates.
enum {
    START_FLAGS = SC_UPDATE_MOVE_BY_PISTON | SC_UPDATE_KEEP_CONTENTS,
    NO_UPDATE_FLAGS = SC_UPDATE_KNOWN_SHAPE | SC_UPDATE_KEEP_CONTENTS
};

// Power counts from any side but the piston's face.
//
// Quasi-connectivity (QC): a piston is also powered by whatever would power the block above it.
// Such power often comes with no neighbour update for the piston, which then stays as it is until
// some other update arrives. That makes it a block update detector (BUD).
static bool has_power(sc_level *level, sc_pos pos, sc_direction facing) {
    return sc_is_powered_except(level, pos, facing) ||
           sc_is_powered_except(level, sc_above(pos), SC_DOWN);
}

static sc_block_entity *extending_at(sc_level *level, sc_pos pos, sc_direction facing) {
    sc_block_entity *entity = sc_moving_piston_at(level, pos);
    return entity && entity->moving.facing == facing && entity->moving.is_extending ? entity : NULL;
}

// Whether a piston that is about to retract was powered too briefly to pull its block back.
static bool drops_its_block(sc_level *level, sc_pos pos, sc_direction facing) {
    const sc_block_entity *pushed = extending_at(level, sc_step_by(pos, facing, 2), facing);
    if (!pushed)
        return false;
    // The game calls this part of the tick, from scheduled ticks to block events, handlingTick.
    bool is_handling_tick =
        level->server->phase != SC_PHASE_INPUTS && level->server->phase <= SC_PHASE_BLOCK_EVENTS;
    return pushed->moving.old_progress < 0.5F || pushed->ticked_at == level->game_time ||
           is_handling_tick;
}

// Queues a block event if the piston's state does not match its power. A piston that is blocked
// queues nothing.
static void check_if_extend(sc_level *level, sc_pos pos, sc_state state) {
    sc_direction facing = sc_facing(state);
    bool is_powered = has_power(level, pos, facing);
    if (is_powered == sc_state_test(state, SC_PROPERTY_EXTENDED))
        return;
    uint8_t action = EXTEND;
    sc_piston_structure structure;
    if (!is_powered)
        action = drops_its_block(level, pos, facing) ? DROP : RETRACT;
    else if (!sc_resolve_piston_structure(level, pos, facing, true, &structure))
        return;
    sc_queue_block_event(level,
                         (sc_block_event){pos, sc_state_block[state], action, (uint8_t)facing});
}

static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    check_if_extend(level, pos, state);
}

static void on_place(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    if (!sc_same_block(state, old) && !sc_find_block_entity(level, pos))
        check_if_extend(level, pos, state);
}

// Returns the state of a piston head or a moving piston.
static sc_state piston_part(sc_block block, sc_direction facing, bool is_sticky) {
    return sc_state_with(sc_state_facing(sc_default_state(block), facing), SC_PROPERTY_TYPE,
                         is_sticky);
}

// Puts a moving piston at `pos`, with its block entity.
static void start_move(sc_level *level, sc_pos pos, sc_state moving_piston, sc_moving_block moving,
                       unsigned flags) {
    sc_set_block(level, pos, moving_piston, flags);
    if (sc_same_block(sc_get_block(level, pos), moving_piston))
        sc_block_entity_create(level, pos, moving_piston)->moving = moving;
}

// The positions that blocks leave and nothing moves into become air, and then send their shape
// updates. Both go in the order of the game's hash map, so they depend on where the piston is.
// `arm` is where the head is going, or NULL in a retraction.
static void clear_vacated(sc_level *level, const sc_piston_structure *structure,
                          const sc_state *states, sc_direction direction, const sc_pos *arm) {
    uint8_t order[SC_PUSH_LIMIT];
    int count = 0;
    sc_hash_set_order(structure->moved, structure->moved_count, order);
    for (int i = 0; i < structure->moved_count; i++) {
        sc_pos pos = structure->moved[order[i]];
        bool is_filled = arm && sc_pos_equal(pos, *arm);
        for (int other = 0; other < structure->moved_count; other++)
            is_filled |= sc_pos_equal(sc_step(structure->moved[other], direction), pos);
        if (!is_filled)
            order[count++] = order[i];
    }
    for (int i = 0; i < count; i++)
        sc_set_block(level, structure->moved[order[i]], SC_AIR,
                     SC_UPDATE_KNOWN_SHAPE | SC_UPDATE_MOVE_BY_PISTON);
    for (int i = 0; i < count; i++) {
        sc_update_indirect_shapes(level, structure->moved[order[i]], states[order[i]], 0,
                                  SC_MAX_SHAPE_DEPTH);
        sc_update_shapes(level, structure->moved[order[i]], SC_AIR, 0, SC_MAX_SHAPE_DEPTH);
    }
}

// Starts the move of every block in the piston's structure, or returns false if it is blocked. The
// steps and their order are behaviour:
//
// 1. Break the blocks that the push destroys, last first.
// 2. Put a moving piston where each block will arrive, last first, and then one for the head.
// 3. Clear the positions that are left empty.
// 4. Send the neighbour updates: for the broken blocks, the moved blocks, and then the head.
//
// The moved states are read before step 1, and neighbour updates wait until step 4. So a block that
// a shape update changes in between is carried as it was.
static bool move_blocks(sc_level *level, sc_pos pos, sc_state piston, bool is_extending) {
    sc_direction facing = sc_facing(piston),
                 direction = is_extending ? facing : sc_opposite(facing);
    sc_pos arm = sc_step(pos, facing);
    if (!is_extending && sc_state_is(sc_get_block(level, arm), SC_BLOCK_PISTON_HEAD))
        sc_set_block(level, arm, SC_AIR, NO_UPDATE_FLAGS);
    sc_piston_structure structure;
    if (!sc_resolve_piston_structure(level, pos, facing, is_extending, &structure))
        return false;
    sc_state carried[SC_PUSH_LIMIT], replaced[SC_PUSH_LIMIT],
        broken[G_N_ELEMENTS(structure.broken)];
    for (int i = 0; i < structure.moved_count; i++)
        carried[i] = sc_get_block(level, structure.moved[i]);
    for (int i = structure.broken_count; i-- > 0;) {
        broken[i] = sc_get_block(level, structure.broken[i]);
        sc_drop_loot(level, structure.broken[i], broken[i]);
        sc_set_block(level, structure.broken[i], SC_AIR, SC_UPDATE_KNOWN_SHAPE);
        sc_block_game_event(level, SC_GAME_EVENT_BLOCK_DESTROY, structure.broken[i], NULL,
                            broken[i]);
    }
    sc_state moving_piston = piston_part(SC_BLOCK_MOVING_PISTON, facing, false);
    for (int i = structure.moved_count; i-- > 0;) {
        replaced[i] = sc_get_block(level, structure.moved[i]);
        start_move(
            level, sc_step(structure.moved[i], direction), moving_piston,
            (sc_moving_block){.block = carried[i], .facing = facing, .is_extending = is_extending},
            START_FLAGS);
    }
    bool is_sticky = sc_state_is(piston, SC_BLOCK_STICKY_PISTON);
    if (is_extending)
        start_move(level, arm, piston_part(SC_BLOCK_MOVING_PISTON, facing, is_sticky),
                   (sc_moving_block){.block = piston_part(SC_BLOCK_PISTON_HEAD, facing, is_sticky),
                                     .facing = facing,
                                     .is_extending = true,
                                     .is_piston_part = true},
                   START_FLAGS);
    clear_vacated(level, &structure, carried, direction, is_extending ? &arm : NULL);
    for (int i = structure.broken_count; i-- > 0;) {
        if (sc_rules_of(level, broken[i])->affect_neighbours_after_removal)
            sc_rules_of(level, broken[i])
                ->affect_neighbours_after_removal(level, structure.broken[i], broken[i], false);
        sc_update_indirect_shapes(level, structure.broken[i], broken[i], 0, SC_MAX_SHAPE_DEPTH);
        sc_update_neighbours(level, structure.broken[i], sc_state_block[broken[i]]);
    }
    for (int i = structure.moved_count; i-- > 0;)
        sc_update_neighbours(level, structure.moved[i], sc_state_block[replaced[i]]);
    if (is_extending)
        sc_update_neighbours(level, arm, SC_BLOCK_PISTON_HEAD);
    return true;
}

// The base becomes a moving piston until the head is in. A head that is still extending is ended
// first.
static void retract(sc_level *level, sc_block_event event, sc_state state) {
    sc_direction facing = sc_facing(state);
    sc_pos pos = event.pos, arm = sc_step(pos, facing), pushed = sc_step(arm, facing);
    bool is_sticky = sc_state_is(state, SC_BLOCK_STICKY_PISTON);
    if (sc_moving_piston_at(level, arm))
        sc_finish_move(level, sc_moving_piston_at(level, arm));
    sc_state moving_piston = piston_part(SC_BLOCK_MOVING_PISTON, facing, is_sticky),
             retracted = sc_state_facing(sc_default_state(event.block), (sc_direction)event.detail);
    start_move(level, pos, moving_piston,
               (sc_moving_block){.block = retracted, .facing = facing, .is_piston_part = true},
               NO_UPDATE_FLAGS);
    sc_update_neighbours(level, pos, SC_BLOCK_MOVING_PISTON);
    sc_update_shapes(level, pos, moving_piston, 0, SC_MAX_SHAPE_DEPTH);
    if (is_sticky && level->foreign.has_blocks)
        sc_touch_block(level, pushed, sc_get_block(level, pushed), pos);
    // Block dropping: a block that is still being pushed arrives at once, and is not pulled.
    if (is_sticky && extending_at(level, pushed, facing))
        sc_finish_move(level, sc_moving_piston_at(level, pushed));
    else if (is_sticky && event.action == RETRACT &&
             sc_can_be_pulled(level, pushed, sc_get_block(level, pushed), sc_opposite(facing)))
        move_blocks(level, pos, state, false);
    else
        sc_remove_block(level, arm);
}

static void announce_move(sc_level *level, sc_block_event event, sc_state state) {
    bool extends = event.action == EXTEND;
    float pitch = sc_random_float(&level->random) * (extends ? 0.25F : 0.15F) + 0.6F;
    if (G_LIKELY(!level->server->on_broadcast && !level->listener_count))
        return;
    sc_block_sound(level, event.pos, NULL,
                   extends ? "block.piston.extend" : "block.piston.contract", 0.5F, pitch);
    sc_block_game_event(
        level, extends ? SC_GAME_EVENT_BLOCK_ACTIVATE : SC_GAME_EVENT_BLOCK_DEACTIVATE, event.pos,
        NULL, extends ? state : sc_default_state(SC_BLOCK_MOVING_PISTON));
    sc_broadcast_block_event(level, event);
}

// The power may have changed since the event was queued, and then nothing moves.
static void run_block_event(sc_level *level, sc_block_event event, sc_state state) {
    sc_state extended = sc_state_with_flag(state, SC_PROPERTY_EXTENDED, true);
    bool is_powered = has_power(level, event.pos, sc_facing(state));
    if (event.action == EXTEND) {
        if (!is_powered || !move_blocks(level, event.pos, state, true))
            return;
        sc_set_block(level, event.pos, extended, SC_UPDATE_NEIGHBOURS | SC_UPDATE_MOVE_BY_PISTON);
    } else if (is_powered) {
        sc_set_block(level, event.pos, extended, 0);
        return;
    } else {
        retract(level, event, state);
    }
    announce_move(level, event, state);
}

const sc_block_rules sc_piston_rules = {.on_place = on_place,
                                        .neighbour_changed = neighbour_changed,
                                        .ignores_repeated_update = true,
                                        .trigger_event = run_block_event,
                                        .set_placed_by = check_if_extend};
