// The components of a stack as the rules see them: its own, and under those its item's defaults.
// They are NBT, in the form in which the game saves them, and are named by their short names.
#pragma once

#include "sim/item/stack.h"

// Returns a component, or NULL if the stack has none. It lasts as long as the pool.
const sc_nbt *sc_component(sc_component_pool *pool, sc_stack stack, const char *name);

// Returns the stack with a component set to a copy of `value`, or removed if that is NULL.
sc_stack sc_with_component(sc_component_pool *pool, sc_stack stack, const char *name,
                           const sc_nbt *value);

// Returns the wear at which the stack breaks, or 0 if it cannot be worn down.
int32_t sc_max_damage(sc_component_pool *pool, sc_stack stack);

// These read and set how worn it is.
int32_t sc_stack_damage(sc_component_pool *pool, sc_stack stack);
sc_stack sc_with_damage(sc_component_pool *pool, sc_stack stack, int32_t damage);
