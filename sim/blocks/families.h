// The rules of each family of blocks, and the helpers that many families share.
//
// A family is a set of blocks that behave alike, such as all doors: roughly one of the game's Block
// classes. scripts/tables/families.py says which block is in which, and sim/level/rules.h describes
// the hooks. The game reaches a block in five ways, and the files here use its words for them:
//
// - A neighbour update, or block update, says that something beside the block has changed. Redstone
//   components read their power then.
// - A shape update lets the block fit its state to one neighbour, or break for lack of support.
// - A scheduled tick, or tile tick, comes after a delay that the block asked for. Those that are
//   due in the same game tick run by tick priority, and then in the order in which they were asked
//   for.
// - A block event waits for the block event phase of the game tick. Pistons move in it.
// - A random tick comes by chance. Its rules are in growth/.
//
// Weak power reaches only the component next to its source. Strong power also passes through a
// conductor, such as stone, to what lies around that. sim/level/signals.h reads both.
//
// The order of writes, updates and random draws in these rules is behaviour: never add, drop or
// reorder one. A number read from a block state is the index of the property's value, so a property
// that starts at 1, such as a repeater's delay, reads one less than the game shows.
#pragma once

#include "sim/blocks/fluids/flowing_fluid.h"
#include "sim/level/block_entities.h"
#include "sim/level/broadcasts.h"
#include "sim/level/clicks.h"
#include "sim/level/damage.h"
#include "sim/level/drops.h"
#include "sim/level/game_events.h"
#include "sim/level/projectiles.h"
#include "sim/level/signals.h"
#include "sim/world/rotation.h"

// Declares one table of hooks, sc_NAME_rules, for each family.
#define SC_DECLARE_FAMILY(NAME, name) extern const sc_block_rules sc_##name##_rules;
SC_EACH_FAMILY(SC_DECLARE_FAMILY)

// The values of `half` for doors and tall plants.
enum { SC_UPPER_HALF, SC_LOWER_HALF };

// The values of a bed's `part`.
enum { SC_BED_HEAD, SC_BED_FOOT };

// Returns what the block becomes after a shape update; air means that it breaks. Besides calling
// the family's hook, this gives a waterlogged block its fluid tick.
sc_state sc_state_after_shape_update(sc_view *view, sc_shape_change change);

// Returns the `powered` property, or false if the block has none. To ask whether power reaches a
// position, use sc_is_powered.
static inline bool sc_state_is_powered(sc_state state) {
    return sc_state_test(state, SC_PROPERTY_POWERED);
}

// Returns the state with its `powered` property set, if it has one.
static inline sc_state sc_state_with_powered(sc_state state, bool on) {
    return sc_state_with_flag(state, SC_PROPERTY_POWERED, on);
}

// Returns whether two states belong to the same block.
static inline bool sc_same_block(sc_state a, sc_state b) {
    return sc_state_block[a] == sc_state_block[b];
}

// Returns the horizontal direction that is nearest to a yaw in degrees.
static inline sc_direction sc_direction_of_yaw(float yaw) {
    return sc_horizontal(sc_floor(yaw / 90.0 + 0.5) % 4 + 2);
}

// Gives a scheduled tick to the block that is receiving the shape update.
static inline void sc_view_schedule_tick(sc_view *view, sc_shape_change change,
                                         int32_t delay_ticks) {
    view->schedule(view, SC_BLOCK_TICKS, change.pos, sc_state_block[change.state], delay_ticks);
}

// Returns whether the neighbour on that side turns a whole sturdy face toward `pos`.
static inline bool sc_has_sturdy_support(sc_view *view, sc_pos pos, sc_direction side) {
    return sc_face_sturdy(sc_support_beside(view, pos, side), sc_opposite(side));
}

// Returns the state to ask whether the changed neighbour can hold something up. It differs from the
// neighbour only if that is a moving piston.
static inline sc_state sc_changed_support(sc_view *view, sc_shape_change change) {
    return sc_as_support(view, sc_step(change.pos, change.toward), change.neighbour);
}

// Returns whether the block above or below supports at least the centre of its face toward `pos`,
// as a fence does for a torch.
bool sc_has_center_support(sc_view *view, sc_pos pos, sc_direction side);

// Returns whether a vine or a multiface block can attach to the neighbour that lies on that side.
static inline bool sc_can_attach_to(sc_state neighbour, sc_direction side) {
    return sc_face_sturdy(neighbour, sc_opposite(side)) || sc_state_has(neighbour, SC_IS_FULL_CUBE);
}

// Drops a block's loot and removes the block, as happens when it loses its support.
void sc_pop_off(sc_level *level, sc_pos pos, sc_state state);

// A tick hook for blocks that break a tick after they lose their support.
void sc_break_if_unsupported(sc_level *level, sc_pos pos, sc_state state);

// The `use` hook of a block that opens a screen. For any other, it reports the click as
// unsupported.
bool sc_open_screen(sc_level *level, const sc_click *click, sc_state state);

// A `set_placed_by` hook that adds the upper half of a door or a tall plant.
void sc_place_upper_half(sc_level *level, sc_pos pos, sc_state state);

// Slows an entity's next move by those factors, as a cobweb does, and resets its fall distance.
void sc_make_stuck_in_block(sc_entity *entity, double horizontal, double vertical);

// Returns whether a fence, pane or wall connects to the solid neighbour in the direction `toward`.
bool sc_connects_to_solid_side(const sc_view *view, sc_state neighbour, sc_direction toward);

// Returns whether the neighbour in that direction is a fence gate that turns one of its posts here.
bool sc_connects_to_gate(sc_state neighbour, sc_direction toward);

// Returns the leaves with their `distance` from a log worked out from the six neighbours.
sc_state sc_leaves_with_distance(sc_view *view, sc_pos pos, sc_state state);

// Lifts the entities that stood on `old` onto the taller block that replaces it (pushEntitiesUp).
void sc_push_entities_up(sc_level *level, sc_pos pos, sc_state old, sc_state taller);

// Returns whether the entity is big enough to trample farmland.
static inline bool sc_is_big_enough_to_trample(const sc_entity *entity) {
    return entity->width * entity->width * entity->height > 0.512F;
}

// Returns whether the entity crushes farmland and eggs: a player does, and so does any other living
// entity if mobs may grief.
static inline bool sc_may_trample(const sc_entity *entity) {
    return entity->player ||
           (entity->living && entity->level->server->game_rules[SC_RULE_MOB_GRIEFING]);
}

// Turns farmland or a dirt path into dirt. Dirt is a sixteenth taller, so this lifts the entities
// that stood there.
void sc_turn_to_dirt(sc_level *level, sc_pos pos);

// Starts the pulse of a lightning rod that has been struck.
void sc_power_lightning_rod(sc_level *level, sc_pos pos);

// Returns the scaffolding with the `distance` and `bottom` that it would have at `pos`. The
// distance counts horizontal steps to a column that stands on something.
sc_state sc_scaffolding_with_distance(sc_view *view, sc_pos pos, sc_state state);
