// The hooks through which a level reaches the rules of blocks and entities.
//
// The rules live in folders above the level, and call down into it. The level reaches them only
// through these tables, which sim/tick/rulebook.c fills in, so there is no cycle of includes.
#pragma once

#include "sim/item/codec.h"
#include "sim/movement/collision.h"
#include "sim/world/view.h"

typedef struct sc_level sc_level;
typedef struct sc_entity sc_entity;
typedef struct sc_block_entity sc_block_entity;

// The arguments of a shape update.
typedef struct {
    sc_pos pos;          // of the block that gets the update
    sc_state state;      // of that block
    sc_direction toward; // the side on which its neighbour changed
    sc_state neighbour;  // the new state of that neighbour
} sc_shape_change;

// A block event: work, such as a piston's move, that a block puts off until the block event phase
// of this tick or the next. It runs only if the same block is still there.
typedef struct {
    sc_pos pos;
    sc_block block;
    uint8_t action, detail; // the block decides what they mean
} sc_block_event;

enum { SC_HOTBAR_SLOTS = 9 };

// The hotbar and the game mode of whoever clicks. A session can click with no player in the world.
typedef struct {
    sc_stack hotbar[SC_HOTBAR_SLOTS];
    int32_t selected; // the slot that is in the hand
    bool is_survival;
} sc_hand;

// A click on a face of a block, and the pose of whoever made it.
typedef struct {
    sc_pos pos;
    sc_direction face;
    sc_vec cursor; // the point that was hit, from 0 to 1 within the block
    float yaw, pitch;
    bool is_sneaking;
    sc_hand *hand;
} sc_click;

// The damage sources that simctl tells apart. SC_DAMAGE_CONTACT is any that is neither of the
// others.
typedef enum { SC_DAMAGE_CONTACT, SC_DAMAGE_FIRE, SC_DAMAGE_EXPLOSION } sc_damage_source;

// The behaviour of a block family. Any hook may be NULL. The name in brackets is the game's method.
typedef struct {
    // Runs after `state` has replaced `old`, even if both are of the same block (onPlace).
    void (*on_place)(sc_level *level, sc_pos pos, sc_state state, sc_state old);
    // Runs after `old` was replaced by another block or by any rail, if the write updates
    // neighbours or is a piston's. `moved` says that it is a piston's
    // (affectNeighborsAfterRemoval).
    void (*affect_neighbours_after_removal)(sc_level *level, sc_pos pos, sc_state old, bool moved);
    // Handles a neighbour update that the block `source` caused (neighborChanged).
    void (*neighbour_changed)(sc_level *level, sc_pos pos, sc_state state, sc_block source);
    // Promises that a second neighbour update does nothing more if no block has changed since the
    // first, so that the neighbour updater may skip it.
    bool ignores_repeated_update;
    // Handles a shape update, and returns what the block should become. Air means that it breaks
    // (updateShape).
    sc_state (*update_shape)(sc_view *view, sc_shape_change change);
    // Returns the only side from which a shape update can matter, so that the others may be
    // skipped. Without this hook, any side can.
    sc_direction (*watched_side)(sc_state state);
    // Returns whether the block has what it needs to stay there, such as a support (canSurvive).
    bool (*can_survive)(sc_view *view, sc_pos pos, sc_state state);
    // Runs a scheduled block tick (tick).
    void (*tick)(sc_level *level, sc_pos pos, sc_state state);
    // Runs a block event (triggerEvent).
    void (*trigger_event)(sc_level *level, sc_block_event event, sc_state state);

    // Returns a redstone signal that depends on more than the state. It is called only for a state
    // with SC_SIGNAL_VARIES, and for a side that the state can power (getSignal).
    int (*signal)(sc_level *level, sc_pos pos, sc_state state, sc_direction side);
    // Returns what a comparator on that side of the block reads (getAnalogOutputSignal).
    int (*analog_output)(sc_level *level, sc_pos pos, sc_state state, sc_direction side);

    // Handles a right click. Returning false passes the click on to the held item (useWithoutItem,
    // useItemOn).
    bool (*use)(sc_level *level, const sc_click *click, sc_state state);
    // Runs after the block was placed from an item (setPlacedBy).
    void (*set_placed_by)(sc_level *level, sc_pos pos, sc_state state);
    // Runs for an entity that is inside the block or has passed through it. `is_there` is false if
    // a short move only passed through (entityInside).
    void (*entity_inside)(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity,
                          bool is_there);
    // Runs for an entity that stands on the block (stepOn).
    void (*step_on)(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity);
    // Runs when a projectile hits that face (onProjectileHit).
    void (*on_projectile_hit)(sc_level *level, sc_pos pos, sc_state state, sc_direction face,
                              const sc_entity *projectile);
    // Runs after an explosion has replaced the block with air (wasExploded).
    void (*was_exploded)(sc_level *level, sc_pos pos, sc_state old);

    // Sets the defaults of a new block entity, which starts as zeros.
    void (*block_entity_init)(sc_block_entity *entity);
    // Reads or writes the block entity's NBT. Without this hook its data is kept as it was given.
    void (*block_entity_fields)(sc_level *level, const sc_codec *codec, sc_block_entity *entity);
    // Runs once in each game tick. Having this hook makes a block entity a ticker.
    void (*block_entity_tick)(sc_level *level, sc_block_entity *entity);
    // Runs just before the block entity is removed along with its block, as when a chest drops its
    // items (preRemoveSideEffects).
    void (*pre_remove_side_effects)(sc_level *level, sc_block_entity *entity);
} sc_block_rules;

// The behaviour of a kind of entity. Any hook may be NULL.
typedef struct {
    // The size of the state that only this kind has.
    size_t state_bytes;
    // Sets the defaults of a new entity, whose state starts as zeros.
    void (*start)(sc_entity *entity);
    // Reads or writes the NBT fields that only this kind has.
    void (*fields)(sc_level *level, const sc_codec *codec, sc_entity *entity);
    // Runs once in each game tick, while its chunk ticks entities.
    void (*tick)(sc_level *level, sc_entity *entity);
    // Takes damage. The caller has already checked that the entity is not immune.
    void (*hurt)(sc_level *level, sc_entity *entity, float damage, sc_damage_source source);
    // Runs when `other` overlaps the entity and pushes against it (the game's Entity.push).
    void (*pushed_by)(sc_level *level, sc_entity *entity, sc_entity *other);
} sc_entity_rules;

// All the rules that a level runs.
typedef struct {
    const sc_block_rules *families[SC_FAMILY_COUNT];
    const sc_entity_rules *kinds[SC_KIND_COUNT];

    // Runs a shape update: what is common to all blocks, and the family's own hook.
    sc_state (*update_shape)(sc_view *view, sc_shape_change change);
    // Sends the shape updates of redstone wire to the wire a step above and below it (the game's
    // updateIndirectNeighbourShapes).
    void (*update_indirect_shapes)(sc_level *level, sc_pos pos, sc_state state, unsigned flags,
                                   int depth_left);
    // Runs a fluid tick for the fluid that the state holds.
    void (*tick_fluid)(sc_level *level, sc_pos pos, sc_state state);

    // Returns the state of a fire that starts at that position.
    sc_state (*fire_for)(sc_view *view, sc_pos pos);

    // Adds the blocks in the box that stop that entity to the level's obstacles.
    void (*block_obstacles)(sc_level *level, const sc_entity *entity, sc_box box,
                            sc_direction through);
    // Moves an entity as a piston does. Blocks that are moving in the direction `through` do not
    // stop it.
    void (*move_by_piston)(sc_level *level, sc_entity *entity, sc_vec by, sc_direction through);
} sc_rulebook;
