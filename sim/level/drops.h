// Turning blocks and stacks into item entities. Every block that breaks drops its loot through
// here.
//
// Unverified: no capture of the game checks a block's loot, or the draws that place a drop and set
// it moving. They rest on this project's tests.
#pragma once

#include "sim/level/entity_states.h"

// Spawns an item entity with that velocity.
sc_entity *sc_spawn_moving_item(sc_level *level, sc_vec pos, sc_stack stack, sc_vec velocity);

// Spawns an item entity that hops off in a random direction.
sc_entity *sc_spawn_item(sc_level *level, sc_vec pos, sc_stack stack);

// Drops a stack as a broken block does (the game's popResource): from near the block's centre, and
// only if the game rule for block drops allows it.
void sc_pop_item(sc_level *level, sc_pos pos, sc_stack stack);

// Drops a container's contents (the game's Containers.dropContents), 10 to 30 items at a time, from
// anywhere in the block. It leaves the slots empty.
void sc_drop_contents(sc_level *level, sc_vec pos, sc_stack *slots, int count);

// What is breaking a block, as far as its loot table cares.
typedef struct {
    const sc_stack *tool;          // NULL unless a player breaks it
    float explosion_radius;        // that of an explosion that destroys some drops; else 0
    sc_entity *entity;             // who breaks it, or NULL
    sc_block_entity *block_entity; // the block's, if it has been removed already
} sc_breaker;

// Appends the loot of a block to `loot`. Call it while the block and its block entity are still
// there. It may include empty stacks, for which the game still makes the draws of sc_pop_item.
void sc_list_loot(sc_level *level, sc_pos pos, sc_state state, sc_breaker by, sc_stacks *loot);

// Spawns what a broken block leaves besides its loot, such as a silverfish or experience (the
// game's spawnAfterBreak). The two functions below call it.
void sc_spawn_after_break(sc_level *level, sc_pos pos, sc_state state, sc_stack tool,
                          bool drops_experience);

// Drops a block's loot and its experience (the game's dropResources).
void sc_drop_loot_by(sc_level *level, sc_pos pos, sc_state state, sc_breaker by);

// Drops the loot that the block gives when neither a player nor an explosion breaks it.
void sc_drop_loot(sc_level *level, sc_pos pos, sc_state state);

// Drops a stack just outside one face of a block, moving away from it (popResourceFromFace).
void sc_pop_item_from_face(sc_level *level, sc_pos pos, sc_direction face, sc_stack stack);

// Returns one item that has the entity's custom name, if it has one.
sc_stack sc_stack_named_after(const sc_entity *entity, sc_item item);

// Throws a stack from a point in a direction, as a dropper does with an inaccuracy of 6.
void sc_throw_item(sc_level *level, sc_vec at, sc_direction facing, int inaccuracy, sc_stack stack);
