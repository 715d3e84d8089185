// The hooks through which a level reaches the rules of blocks and entities, which live above it.
#pragma once

#include "sim/item/codec.h"
#include "sim/movement/collide.h"
#include "sim/world/view.h"

typedef struct sc_level sc_level;
typedef struct sc_entity sc_entity;
typedef struct sc_block_entity sc_block_entity;

// A block, and the neighbour whose change it is being told of.
typedef struct {
    sc_pos pos;
    sc_state state;
    sc_direction toward;
    sc_state neighbour;
} sc_shape_change;

// Work that a block puts off until the block events of this tick, or of the next.
typedef struct {
    sc_pos pos;
    sc_block block;
    uint8_t action, detail;
} sc_block_event;

enum { SC_HOTBAR_SLOTS = 9 };

// Whoever clicks. It is not in the world.
typedef struct {
    sc_stack hotbar[SC_HOTBAR_SLOTS];
    int32_t selected;
    bool is_survival;
} sc_hand;

typedef struct {
    sc_pos pos;
    sc_direction face;
    sc_vec cursor; // within the block, from 0 to 1
    float yaw, pitch;
    bool is_sneaking;
    sc_hand *hand;
} sc_click;

typedef enum { SC_DAMAGE_CONTACT, SC_DAMAGE_FIRE, SC_DAMAGE_EXPLOSION } sc_damage_source;

// Any hook may be NULL. `moved` says that a piston did it.
typedef struct {
    void (*placed)(sc_level *level, sc_pos pos, sc_state state, sc_state old);
    void (*removed)(sc_level *level, sc_pos pos, sc_state old, bool moved);
    void (*neighbour_changed)(sc_level *level, sc_pos pos, sc_state state, sc_block source);
    // Whether a second update does nothing more, if no block has changed since the first.
    bool ignores_repeated_update;
    // Returns what the block should become. Air means that it breaks.
    sc_state (*update_shape)(sc_view *view, sc_shape_change change);
    // The one side toward which `reshape` can do anything. Without it, any side may.
    sc_direction (*watched_side)(sc_state state);
    bool (*can_survive)(sc_view *view, sc_pos pos, sc_state state);
    void (*tick)(sc_level *level, sc_pos pos, sc_state state);
    void (*event)(sc_level *level, sc_block_event event, sc_state state);

    // For a signal that varies with more than the state, on a side that the state allows.
    int (*signal)(sc_level *level, sc_pos pos, sc_state state, sc_direction side);
    // What a comparator on that side of it reads.
    int (*analog)(sc_level *level, sc_pos pos, sc_state state, sc_direction side);

    // False lets the held item have the click.
    bool (*use)(sc_level *level, const sc_click *click, sc_state state);
    void (*set_placed_by)(sc_level *level, sc_pos pos, sc_state state);
    // `is_there` is false if the entity only passed through.
    void (*touched)(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity, bool is_there);
    void (*step_on)(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity);
    void (*shot)(sc_level *level, sc_pos pos, sc_state state, sc_direction face,
                 const sc_entity *missile);
    void (*blasted)(sc_level *level, sc_pos pos, sc_state old); // after it has gone

    // Of its block entity. One with no `fields` keeps its data as it was given.
    void (*start)(sc_block_entity *entity);
    void (*fields)(sc_level *level, const sc_codec *codec, sc_block_entity *entity);
    void (*run)(sc_level *level, sc_block_entity *entity);
    void (*ending)(sc_level *level, sc_block_entity *entity);
} sc_block_rules;

typedef struct {
    size_t state_bytes; // of what only this kind has; it starts as zeros
    void (*start)(sc_entity *entity);
    void (*fields)(sc_level *level, const sc_codec *codec, sc_entity *entity);
    void (*tick)(sc_level *level, sc_entity *entity);
    void (*hurt)(sc_level *level, sc_entity *entity, float damage, sc_damage_source source);
    // Another entity leans on it.
    void (*bumped)(sc_level *level, sc_entity *entity, sc_entity *other);
} sc_entity_rules;

typedef struct {
    const sc_block_rules *families[SC_FAMILY_COUNT];
    const sc_entity_rules *kinds[SC_KIND_COUNT];

    // A family's hook, and whatever is common to all blocks.
    sc_state (*update_shape)(sc_view *view, sc_shape_change change);
    // The shape updates that dust sends up and down steps.
    void (*update_indirect_shapes)(sc_level *level, sc_pos pos, sc_state state, unsigned flags,
                                   int depth_left);
    void (*tick_fluid)(sc_level *level, sc_pos pos, sc_state state);

    sc_state (*fire_for)(sc_view *view, sc_pos pos);

    // Adds the blocks in the box that stop that entity to the level's obstacles.
    void (*block_obstacles)(sc_level *level, const sc_entity *entity, sc_box box,
                            sc_direction through);
    // Moves an entity as a piston does. Moving blocks that go `through` do not stop it.
    void (*shove)(sc_level *level, sc_entity *entity, sc_vec by, sc_direction through);
} sc_rulebook;
