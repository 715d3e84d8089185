// Turning blocks and stacks into item entities. Every block that breaks drops through here.
#pragma once

#include "sim/level/entity_states.h"

// An item that hops off in a random direction.
sc_entity *sc_spawn_item(sc_level *level, sc_vec pos, sc_stack stack);

// As a block drops it: from near the middle, and only if the game rule allows.
void sc_pop_item(sc_level *level, sc_pos pos, sc_stack stack);

// As a container spills: in handfuls, from anywhere in the block. It empties the slots.
void sc_spill(sc_level *level, sc_vec pos, sc_stack *slots, int count);

typedef struct {
    const sc_stack *tool; // NULL unless a player breaks it
    float blast_radius;   // 0 unless drops decay
} sc_breaker;

// The loot of a block that is about to go.
void sc_list_loot(sc_level *level, sc_pos pos, sc_state state, sc_breaker by, sc_stacks *loot);
void sc_drop_loot(sc_level *level, sc_pos pos, sc_state state);
