// The movement rules of Java Edition and of Bedrock Edition. step.c calls them, and both use the
// same obstacles. docs/movement.md says what evidence each rule has.
#pragma once

#include "sim/movement/elytra.h"
#include "sim/movement/move_tick.h"

// A Java tick is the next five calls, in order. This one finds what the player is in, before any
// key is read (the game's baseTick).
void sc_java_base_tick(sc_move_tick *tick);

// Turns the keys into sprinting, sneaking, swimming, gliding and the input impulse.
void sc_java_read_keys(sc_move_tick *tick, uint32_t keys);

// Jumps, accelerates, moves, and applies gravity and drag (the game's aiStep and travel).
void sc_java_travel(sc_move_tick *tick);

// Applies the effects of the blocks that the player stands on or has passed through since `from`.
void sc_java_apply_block_effects(sc_move_tick *tick, sc_vec from);

// Gives the player the pose that its state asks for, or a lower one if that does not fit.
void sc_java_update_pose(sc_move_tick *tick);

// Finds the fluids around the player's box, and lets their currents push it.
void sc_java_update_fluids(sc_move_tick *tick, bool with_lava);

// Returns whether the player is on a ladder or the like (onClimbable).
bool sc_java_is_climbing(const sc_move_tick *tick);

// Returns the speed that gravity adds in a tick, which slow falling lessens.
double sc_java_gravity(const sc_move_tick *tick);

// Returns the block that is `depth` under the feet, in the column of the supporting block
// (getOnPos). The game uses 0.2 for a block's effects, and 0.500001 for friction and speed.
sc_state sc_java_block_below(const sc_move_tick *tick, float depth);

// Moves the player by its velocity, as far as cobwebs, edges and collisions allow.
void sc_java_move(sc_move_tick *tick);

// Moves the player by a displacement, as far as collisions allow. It updates the collision flags,
// the supporting block, the fall distance and the velocity.
void sc_java_move_by(sc_move_tick *tick, sc_vec by);

// The speed that Bedrock's gravity adds in a tick.
#define SC_BEDROCK_GRAVITY 0.08

// A Bedrock tick is the next two calls. This one turns a packet, or the keys, into the mover's
// states and its input impulse.
void sc_bedrock_read_input(sc_move_tick *tick, const sc_move_input *input);

// Moves the player for one tick: in a liquid, by elytra or on land.
void sc_bedrock_travel(sc_move_tick *tick);

// Finds the liquids around the player, and moves it for one tick in them. If it is in none and is
// not in the swimming pose, this returns false without moving it.
bool sc_bedrock_travel_in_liquid(sc_move_tick *tick);

// Returns the fluid at a position. Bedrock's second block layer, for liquids, wins over the block's
// own.
sc_fluid sc_bedrock_fluid(const sc_move_tick *tick, sc_pos pos);

// Moves the player by its velocity, as far as collisions allow, and sets the velocity to what was
// moved.
void sc_bedrock_move(sc_move_tick *tick, bool is_jump);

// Returns the upward velocity, before gravity, of a player whose last move ended a fall at `speed`.
// It is 0 unless the player bounces. This replaces the tick's obstacles.
double sc_bedrock_bounce(sc_move_tick *tick, double speed);

// Sets the supporting block, and slows the player if that is slime. It comes after gravity, since
// the slowing depends on the vertical velocity. This replaces the tick's obstacles.
void sc_bedrock_stand_on_ground(sc_move_tick *tick);

// Adds the input impulse to the velocity, turned by the yaw and scaled by `speed`.
void sc_bedrock_accelerate(sc_move_tick *tick, double speed);

// Returns the movement speed with effects and sprinting applied.
double sc_bedrock_speed(const sc_mover *mover);

// Returns a sine from a table of 65,536 steps, as sc_sin does, but as a double.
double sc_bedrock_sin(double radians);

// Returns whether the player is trying to go up, in a liquid or on a ladder.
static inline bool sc_bedrock_ascends(const sc_mover *mover) {
    return sc_holds_key(mover, SC_KEY_JUMP) ||
           (mover->flags & (SC_AUTO_JUMPING_IN_WATER | SC_ASCEND_BLOCK));
}

// Returns the vertical velocity after a tick of levitation, which eases it toward 0.05 for each
// level.
static inline double sc_levitate(double rise, int32_t level) {
    return rise + (0.05 * level - rise) * 0.2;
}
