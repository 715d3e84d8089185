// A block view: what a block's survival rule or shape update may see and do. A live level and a
// chunk that is being generated each provide one, so the same rules serve both.
#pragma once

#include "sim/base/random.h"
#include "sim/data/dimension.h"
#include "sim/data/game/tick_changes.h"
#include "sim/data/rule_tags.h"
#include "sim/world/chunk.h"

// The provider embeds this in its own struct, and fills in the hooks.
typedef struct sc_view {
    // Returns the block state at a position.
    sc_state (*get)(struct sc_view *view, sc_pos pos);
    // Schedules a tick. `type` is an sc_block for a block tick, and an sc_fluid_type for a fluid
    // tick.
    void (*schedule)(struct sc_view *view, sc_tick_kind kind, sc_pos pos, uint16_t type,
                     int32_t delay_ticks);
    // Returns whether a block tick is already scheduled there for the state's block.
    bool (*has_tick)(struct sc_view *view, sc_pos pos, sc_state state);
    // Returns the strong (direct) redstone signal that the block gives. `side` is the direction
    // from the receiver to the block.
    int (*strong_signal)(struct sc_view *view, sc_pos pos, sc_direction side);
    // For a moving piston, returns a state whose faces give the support that the moving block gives
    // at this moment.
    sc_state (*moving_support)(struct sc_view *view, sc_pos pos);
    // Returns the light level at a position, as it would be by day.
    int (*brightness)(struct sc_view *view, sc_pos pos);
    // Reports a block that would have acted here, had simctl a rule for it.
    void (*unsupported)(struct sc_view *view, sc_pos pos, const char *what);
    sc_random *random;
    const sc_rule_tags *tags;
    sc_dimension_type dimension;
} sc_view;

// These three are the hooks for a view in which nothing ticks or moves: no tick is pending, a
// signal follows from the block state alone, and a moving piston supports nothing.
bool sc_static_view_has_tick(sc_view *view, sc_pos pos, sc_state state);
int sc_static_view_signal(sc_view *view, sc_pos pos, sc_direction side);
sc_state sc_static_view_support(sc_view *view, sc_pos pos);

// The game counts a source and its flow as two fluids, and a scheduled tick names one of them.
typedef enum {
    SC_FLOWING_WATER,
    SC_STILL_WATER,
    SC_FLOWING_LAVA,
    SC_STILL_LAVA,
    SC_FLUID_TYPES
} sc_fluid_type;

// Returns the type that a fluid tick names for that fluid.
static inline sc_fluid_type sc_fluid_type_of(sc_fluid fluid) {
    if (fluid.kind == SC_LAVA)
        return fluid.source ? SC_STILL_LAVA : SC_FLOWING_LAVA;
    return fluid.source ? SC_STILL_WATER : SC_FLOWING_WATER;
}

// Returns the block state at a position.
static inline sc_state sc_view_get(sc_view *view, sc_pos pos) {
    return view->get(view, pos);
}

// Returns the state of the adjacent block on that side.
static inline sc_state sc_view_beside(sc_view *view, sc_pos pos, sc_direction side) {
    return view->get(view, sc_step(pos, side));
}

// Returns the state to test when asking whether the block at `pos` supports another. That is its
// own state, unless it is a moving piston.
static inline sc_state sc_as_support(sc_view *view, sc_pos pos, sc_state state) {
    return sc_family_of(state) == SC_FAMILY_MOVING_PISTON ? view->moving_support(view, pos) : state;
}

// Returns sc_as_support for the adjacent block on that side.
static inline sc_state sc_support_beside(sc_view *view, sc_pos pos, sc_direction side) {
    return sc_as_support(view, sc_step(pos, side), sc_view_beside(view, pos, side));
}

// Returns whether the state's block is in a block tag.
static inline bool sc_tagged(const sc_view *view, sc_rule_tag tag, sc_state state) {
    return sc_block_set_contains(&view->tags->sets[tag], state);
}

// Returns whether the world's version has a change. A view without tags, as that of a player who
// moves over a caller's own blocks, is of the default version.
static inline bool sc_view_has_change(const sc_view *view, int change) {
    return sc_game_has(view->tags ? view->tags->game : sc_default_game(), change);
}

// Returns whether the state has a block entity in the world's version.
static inline bool sc_has_block_entity(const sc_view *view, sc_state state) {
    return sc_state_has_in(view->tags->game, state, SC_HAS_BLOCK_ENTITY);
}

// Returns whether the state blocks motion for one purpose. From SC_TAGS_BLOCK_MOTION on, each
// purpose has a tag. Before, the block's own code gave one answer for all.
static inline bool sc_blocks_motion(const sc_view *view, sc_rule_tag purpose, sc_state state) {
    return sc_view_has_change(view, SC_TAGS_BLOCK_MOTION) ? sc_tagged(view, purpose, state)
                                                          : sc_state_has(state, SC_BLOCKS_MOTION);
}
