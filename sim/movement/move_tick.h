// The working state of one movement tick, and what the rules of both editions ask of the world
// around the player.
#pragma once

#include "sim/movement/collision.h"
#include "sim/movement/mover.h"
#include "sim/world/view.h"

// A tick with no more obstacles than this allocates no memory.
enum { SC_NEARBY_OBSTACLES = 64 };

// The most that a tick may move along an axis. Its cube bounds the blocks that the tick reads.
#define SC_MAX_MOVE_PER_TICK 128.0

// One tick's work on one mover. It points into itself, so it must not be copied.
typedef struct {
    sc_view view; // first, so that it can be cast to the tick; only `get` and `tags` are set
    const sc_move_world *world;
    const sc_move_options *options;
    const sc_move_report *report;
    sc_mover *mover;
    sc_vec pos, velocity; // copied to the mover only when the tick ends
    sc_vec wanted, moved; // the last move, before and after collisions
    double water_depth, lava_depth;
    double landed_from; // the fall distance, if the player landed in this tick
    bool was_under_water, was_in_powder_snow; // as the last tick left them
    bool is_unreliable;     // the tick met something that these rules do not cover
    sc_obstacles obstacles; // in `nearby` until they outgrow it
    sc_obstacle nearby[SC_NEARBY_OBSTACLES];
} sc_move_tick;

// Starts a tick from the mover's state.
void sc_move_tick_begin(sc_move_tick *tick, sc_mover *mover, const sc_move_options *options,
                        const sc_move_world *world);

// Writes the position and the velocity back to the mover, and frees the tick's memory.
void sc_move_tick_end(sc_move_tick *tick);

// Returns the state of one of the caller's blocks. An id that is out of range counts as air.
static inline sc_state sc_move_block_at(const sc_move_tick *tick, sc_pos pos) {
    sc_state state = tick->world->block(tick->world->context, pos.x, pos.y, pos.z);
    return state < SC_STATE_COUNT ? state : SC_AIR;
}

// Returns the position of the block that is `rise` above the feet.
static inline sc_pos sc_pos_above_feet(const sc_move_tick *tick, double rise) {
    return sc_pos_at(sc_vec_of(tick->pos.x, tick->pos.y + rise, tick->pos.z));
}

// Returns the player's bounding box at the tick's position.
static inline sc_box sc_move_tick_box(const sc_move_tick *tick) {
    return sc_pose_box(tick->options->edition, tick->mover->pose, tick->pos);
}

// Returns whether any of the keys is held.
static inline bool sc_holds_key(const sc_mover *mover, unsigned keys) {
    return (mover->keys & keys) != 0;
}

// Returns 1 if only `plus` is held, -1 if only `minus` is, and otherwise 0.
static inline int sc_key_axis(uint32_t keys, sc_key plus, sc_key minus) {
    return ((keys & plus) != 0) - ((keys & minus) != 0);
}

// Returns whether the last move had a horizontal collision.
static inline bool sc_has_horizontal_collision(const sc_mover *mover) {
    return mover->hit_x || mover->hit_z;
}

// Returns a state's friction and whether it is climbable, which the caller's world may override.
sc_block_feel sc_block_feel_of(const sc_move_tick *tick, sc_state state);

// Replaces the tick's obstacles with the collision shapes that overlap the box.
void sc_collect_obstacles(sc_move_tick *tick, sc_box box);

// Returns whether nothing collides with the box. This replaces the tick's obstacles.
bool sc_has_no_collision(sc_move_tick *tick, sc_box box);

// Returns whether the player has room for a pose. This replaces the tick's obstacles.
bool sc_pose_fits(sc_move_tick *tick, sc_posture pose);

// Sets the mover's supporting block after a move, by Java's rules: the nearest one that its feet
// touch, if it is on the ground. This replaces the tick's obstacles.
void sc_find_supporting_block(sc_move_tick *tick, sc_vec moved);

// Returns false for a move that is too long or is not a number. The player then stops, and the tick
// is unreliable.
bool sc_check_move_length(sc_move_tick *tick, sc_vec wanted);

// Keeps a sneaking player from walking off an edge (the game's maybeBackOffFromEdge). It shortens
// the move until `feet`, a box under the player that moves with it, still overlaps something.
sc_vec sc_back_off_from_edge(sc_move_tick *tick, sc_box feet, sc_vec wanted);
