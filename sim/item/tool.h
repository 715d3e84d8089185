// What a stack's `tool` component says about mining a block.
#pragma once

#include "sim/item/components.h"

// Returns whether it gets the drops of a block that needs the right tool.
bool sc_is_correct_tool(sc_component_pool *pool, sc_packs *packs, sc_stack tool, sc_state state,
                        sc_error *error);

// Returns how fast it mines the block, before enchantments and effects. A bare hand's speed is 1.
float sc_mining_speed(sc_component_pool *pool, sc_packs *packs, sc_stack tool, sc_state state,
                      sc_error *error);

// Returns the wear that it takes from mining a block whose hardness is not zero.
int32_t sc_damage_per_block(sc_component_pool *pool, sc_stack tool);

// Returns whether a creative player who holds it breaks blocks.
bool sc_destroys_in_creative(sc_component_pool *pool, sc_stack tool);
