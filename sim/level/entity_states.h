// The state that only one kind of entity has, for those kinds whose state is also used by blocks or
// by the level. Each sc_as_ function returns that state.
//
// Any other kind declares its state beside its rules in sim/entity. A kind's rules give the size of
// its state, so an entity takes only the memory that its own kind needs. Asking for the state of
// another kind is an assertion failure.
#pragma once

#include "sim/level/entity_refs.h"
#include "sim/level/living/living.h"

// A stack of items that lies in the world.
typedef struct {
    sc_stack stack;
    int32_t age, pickup_delay; // in ticks
    int32_t health;
} sc_item_state;

static inline sc_item_state *sc_as_item(const sc_entity *entity) {
    g_assert(entity->kind == SC_KIND_ITEM);
    return entity->state;
}

// Sand, an anvil or the like, on its way down.
typedef struct {
    sc_state block;
    int32_t time;      // the ticks for which it has fallen
    bool drops;        // it becomes an item if it cannot land as a block
    bool cancels_drop; // it vanishes when it lands (the NBT's CancelDrop)
    bool hurts;        // the NBT's HurtEntities, which an anvil has
    float damage_per_block;
    int32_t max_damage;
} sc_falling_block_state;

static inline sc_falling_block_state *sc_as_falling_block(const sc_entity *entity) {
    g_assert(entity->kind == SC_KIND_FALLING_BLOCK);
    return entity->state;
}

// TNT that has been lit.
typedef struct {
    int32_t fuse; // in ticks
    float power;
    sc_state block;      // what it looks like
    sc_entity_ref owner; // the living entity that lit it
    bool has_used_portal;
} sc_primed_tnt_state;

static inline sc_primed_tnt_state *sc_as_primed_tnt(const sc_entity *entity) {
    g_assert(entity->kind == SC_KIND_TNT);
    return entity->state;
}

// What boats and minecarts share.
typedef struct {
    float damage;        // it wears off by 1 each tick, and too much breaks the vehicle
    int32_t shake_ticks; // after a blow
    bool shakes_back;    // each blow shakes it the other way
    sc_stack slots[SC_MAX_SLOTS];
} sc_vehicle_state;

// A minecart of any type.
typedef struct {
    sc_vehicle_state vehicle;
    bool is_flipped; // its yaw points against its motion
    bool is_enabled; // a hopper minecart collects items
    int32_t fuel;    // a furnace minecart's, in ticks
    int32_t fuse;    // a TNT minecart's, in ticks; negative until it is primed
    bool is_on_rails;
    int32_t commanded_at;      // its own `ticks` when a command block minecart last ran its command
    float power, speed_factor; // a TNT minecart's explosion, and how much its speed adds to that
    sc_entity_ref igniter;     // who lit a TNT minecart
    sc_vec push;               // the force of a furnace minecart's engine
} sc_minecart_state;

static inline sc_minecart_state *sc_as_minecart(const sc_entity *entity) {
    g_assert(entity->kind == SC_KIND_MINECART);
    return entity->state;
}

// A boat or a raft, with or without a chest.
typedef struct {
    sc_vehicle_state vehicle;
    int32_t status; // where it is: see sim/entity/boat.c
    int32_t submerged_ticks;
    double last_fall;     // its velocity along y before its last move
    float turn_speed;     // in degrees a tick
    int32_t bubble_ticks; // until the bubble column under it throws it up or drags it down
    bool is_over_bubbles, is_over_whirlpool;
    bool has_chest;
} sc_boat_state;

static inline sc_boat_state *sc_as_boat(const sc_entity *entity) {
    g_assert(entity->kind == SC_KIND_BOAT);
    return entity->state;
}

// Returns what a boat or a minecart has as a vehicle, or NULL for any other kind.
static inline sc_vehicle_state *sc_as_vehicle(const sc_entity *entity) {
    if (entity->kind == SC_KIND_BOAT)
        return &sc_as_boat(entity)->vehicle;
    return entity->kind == SC_KIND_MINECART ? &sc_as_minecart(entity)->vehicle : NULL;
}
