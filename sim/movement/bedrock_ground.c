// The block under a Bedrock player, and what it does: slime and beds bounce the player, and slime
// slows it. The speeds here fit traces of the real server, which docs/movement.md names.
#include "sim/movement/editions.h"

// The ground is sought this far under the feet, so a carpet does not hide the block under it.
#define GROUND_DEPTH 0.2

// This is just over the speed that a standing player gains in a tick.
#define MIN_BOUNCE_SPEED 0.08000012

// Returns whether a block is better ground than `best`, which was found before it. The higher wins,
// then the nearer, then the one further west. Blocks are found from north to south.
static bool is_better_ground(const sc_obstacle *block, const sc_obstacle *best, sc_vec feet) {
    if (block->box.max[SC_Y] != best->box.max[SC_Y])
        return block->box.max[SC_Y] > best->box.max[SC_Y];
    double own = sc_vec_horizontal_squared(sc_vec_subtract(sc_centre_of(block->block), feet)),
           other = sc_vec_horizontal_squared(sc_vec_subtract(sc_centre_of(best->block), feet));
    return own != other ? own < other : block->block.x < best->block.x;
}

// Returns the best ground under the player's box, stretched by `reach`, or NULL if there is none.
// The result points into the tick's obstacles.
//
// Unverified: no capture has the edge of a slime block or a bed, or a carpet on one.
static const sc_obstacle *find_ground(sc_move_tick *tick, sc_vec reach) {
    sc_box plane = sc_box_sweep(sc_move_tick_box(tick), reach);
    plane.min[SC_Y] = plane.max[SC_Y] = tick->pos.y - GROUND_DEPTH;
    sc_collect_obstacles(tick, plane);
    const sc_obstacle *best = NULL;
    for (size_t i = 0; i < tick->obstacles.count; i++) {
        const sc_obstacle *each = &tick->obstacles.items[i];
        bool is_under_feet = each->is_block && each->box.max[SC_Y] <= tick->pos.y + SC_EPSILON;
        if (is_under_feet && (!best || is_better_ground(each, best, tick->pos)))
            best = each;
    }
    return best;
}

// Returns the part of a fall's speed that the block gives back.
static double restitution_of(sc_state state) {
    if (sc_state_is(state, SC_BLOCK_SLIME_BLOCK))
        return 1;
    return sc_family_of(state) == SC_FAMILY_BED ? 0.75 : 0;
}

double sc_bedrock_bounce(sc_move_tick *tick, double speed) {
    if (speed < MIN_BOUNCE_SPEED || sc_holds_key(tick->mover, SC_KEY_SNEAK))
        return 0;
    // A move goes down before it goes sideways, so the player may have left the block already.
    const sc_obstacle *ground = find_ground(tick, sc_vec_of(-tick->moved.x, 0, -tick->moved.z));
    double restitution = ground ? restitution_of(sc_move_block_at(tick, ground->block)) : 0;
    if (restitution == 0)
        return 0;
    // The bounce also gets, in full, what gravity would add to the speed over this tick's drop.
    //
    // Unverified: no capture has a bounce under slow falling, which is taken to leave this gravity
    // as it is.
    double drop = MAX(-tick->moved.y, 0),
           gain = sqrt(speed * speed + 2 * SC_BEDROCK_GRAVITY * drop) - speed;
    return restitution * speed + gain;
}

void sc_bedrock_stand_on_ground(sc_move_tick *tick) {
    sc_mover *mover = tick->mover;
    const sc_obstacle *ground = mover->is_on_ground ? find_ground(tick, (sc_vec){0}) : NULL;
    mover->has_support = ground != NULL;
    mover->stands_on_no_block = mover->is_on_ground && !ground;
    if (!ground)
        return;
    mover->support_x = ground->block.x;
    mover->support_y = ground->block.y;
    mover->support_z = ground->block.z;
    if (mover->is_sneaking || tick->velocity.y >= 0.1 ||
        !sc_state_is(sc_move_block_at(tick, ground->block), SC_BLOCK_SLIME_BLOCK))
        return;
    double factor = 0.4 + fabs(tick->velocity.y) * 0.2;
    tick->velocity = sc_vec_multiply(tick->velocity, factor, 1, factor);
}
