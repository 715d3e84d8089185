// The rules of each family of blocks. scripts/tables/families.py says which block is in which.
#pragma once

#include "sim/blocks/fluids/flowing_fluid.h"
#include "sim/level/block_entities.h"
#include "sim/level/drops.h"
#include "sim/level/signals.h"
#include "sim/world/rotation.h"

#define SC_DECLARE_FAMILY(NAME, name) extern const sc_block_rules sc_##name##_rules;
SC_EACH_FAMILY(SC_DECLARE_FAMILY)

// The values of `half`, for doors and tall plants, and of `part`, for beds.
enum { SC_UPPER_HALF, SC_LOWER_HALF };
enum { SC_BED_HEAD, SC_BED_FOOT };

// A family's shape hook, and whatever is common to all blocks.
sc_state sc_state_after_shape_update(sc_view *view, sc_shape_change change);

static inline bool sc_is_on(sc_state state) {
    return sc_state_test(state, SC_PROPERTY_POWERED);
}

static inline sc_state sc_switched(sc_state state, bool on) {
    return sc_state_with_flag(state, SC_PROPERTY_POWERED, on);
}

static inline bool sc_same_block(sc_state a, sc_state b) {
    return sc_state_block[a] == sc_state_block[b];
}

static inline sc_stack *sc_held(const sc_click *click) {
    return &click->hand->hotbar[click->hand->selected];
}

// The level way that a yaw faces most.
static inline sc_direction sc_heading(float yaw) {
    return sc_horizontal(sc_floor(yaw / 90.0 + 0.5) % 4 + 2);
}

static inline void sc_view_schedule(sc_view *view, sc_shape_change change, int32_t delay_ticks) {
    view->schedule(view, SC_BLOCK_TICKS, change.pos, sc_state_block[change.state], delay_ticks);
}

// Whether the neighbour on that side has a whole face toward here.
static inline bool sc_rests_on(sc_view *view, sc_pos pos, sc_direction side) {
    return sc_face_sturdy(sc_support_beside(view, pos, side), sc_opposite(side));
}

static inline sc_state sc_changed_support(sc_view *view, sc_shape_change change) {
    return sc_as_support(view, sc_step(change.pos, change.toward), change.neighbour);
}

// Whether the block above or below has at least the middle of a face toward here.
bool sc_rests_on_center(sc_view *view, sc_pos pos, sc_direction side);

// Whether a vine or the like can grow on a neighbour that lies on that side.
static inline bool sc_bears_growth(sc_state neighbour, sc_direction side) {
    return sc_face_sturdy(neighbour, sc_opposite(side)) || sc_state_has(neighbour, SC_IS_FULL_CUBE);
}

// Drops a block that has lost its support.
void sc_pop_off(sc_level *level, sc_pos pos, sc_state state);

// A tick hook for blocks that break a tick after they lose their support.
void sc_break_if_unsupported(sc_level *level, sc_pos pos, sc_state state);

// A `use` hook for blocks that only open a screen, and a `set_placed_by` hook for tall ones.
bool sc_open_screen(sc_level *level, const sc_click *click, sc_state state);
void sc_place_upper_half(sc_level *level, sc_pos pos, sc_state state);

// Slows an entity's next move.
void sc_entangle(sc_entity *entity, double across, double up);

// Whether a fence, pane or wall joins the side of a solid neighbour that lies `toward` it.
bool sc_joins_solid_side(const sc_view *view, sc_state neighbour, sc_direction toward);

// Whether the neighbour is a gate whose hinge is on this side.
bool sc_joins_gate(sc_state neighbour, sc_direction toward);

// With their distance from a log.
sc_state sc_fit_leaves(sc_view *view, sc_pos pos, sc_state state);

// For farmland or a path.
void sc_turn_to_dirt(sc_level *level, sc_pos pos);

// For a lightning rod that is struck.
void sc_power_rod(sc_level *level, sc_pos pos);
