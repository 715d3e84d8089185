// The items that become entities, and how a stack's components pass to the entity.
#pragma once

#include "sim/blocks/interaction/item_use.h"
#include "sim/level/mob_spawning.h"

// Gives a new entity the stack's name, variant and `entity_data` (the game's default stack config).
// Only an operator may set the data of an entity that can run commands or make blocks.
void sc_apply_stack_to_entity(sc_entity *entity, sc_stack stack, bool is_operator);

// Returns the type that a spawn egg makes, or SC_ENTITY_COUNT if it has none.
sc_entity_type sc_spawn_egg_type(sc_level *level, sc_stack egg);

// How far an entity that is made in a block comes down from the top of it.
typedef enum {
    SC_ON_BLOCK_FLOOR, // to the floor of the block, through anything
    SC_SETTLES,        // until it meets something, or that floor
    SC_SETTLES_LOWER,  // likewise, but it may go on into the block below
} sc_settling;

// Where and why a stack becomes an entity.
typedef struct {
    sc_entity_type type;
    sc_stack stack;
    sc_pos pos;
    sc_settling settling;
    sc_spawn_reason reason;
    bool is_operator;
} sc_item_spawn;

// Spawns it, with its rolls and its ambient sound. Returns NULL if the difficulty forbids it.
sc_entity *sc_spawn_from_item(sc_level *level, sc_item_spawn spawn);

// Lets the mob out of a bucket.
void sc_spawn_from_bucket(sc_level *level, sc_entity_type type, sc_stack bucket, sc_pos pos);

// A spawn egg is used on a block, or on a spawner, or else in the fluid that the player looks at.
sc_item_use sc_use_spawn_egg, sc_use_spawn_egg_in_fluid;

// These put down the entity that the held item is.
sc_item_use sc_place_boat, sc_place_minecart, sc_place_armour_stand, sc_place_end_crystal,
    sc_launch_firework;
