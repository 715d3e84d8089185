// The components of a stack as the rules see them: its own, and under those its item's defaults.
// They are NBT, in the form in which the game saves them, and are named by their short names.
#pragma once

#include "sim/data/tags.h"
#include "sim/item/stack.h"

// Returns a component, or NULL if the stack has none. It lasts as long as the pool.
const sc_nbt *sc_component(sc_component_pool *pool, sc_stack stack, const char *name);

// Returns the stack with a component set to a copy of `value`, or removed if that is NULL.
sc_stack sc_with_component(sc_component_pool *pool, sc_stack stack, const char *name,
                           const sc_nbt *value);

// Returns a stack with a component set to a whole number.
sc_stack sc_with_int_component(sc_component_pool *pool, sc_stack stack, const char *name,
                               int32_t value);

// Returns a number in a component, or `absent` if the stack lacks either. With a NULL field, the
// component is the number.
double sc_component_number(sc_component_pool *pool, sc_stack stack, const char *name,
                           const char *field, double absent);

// Returns all of the stack's components as a compound, with their full names.
sc_nbt *sc_all_components(sc_component_pool *pool, sc_stack stack, sc_arena *arena);

// Returns the stack with a compound of components, which may be NULL, applied over its own. A name
// that starts with ! removes one.
sc_stack sc_with_patch(sc_component_pool *pool, sc_stack stack, const sc_nbt *patch);

// Returns the stack with a component back at its item's default.
sc_stack sc_with_default(sc_component_pool *pool, sc_stack stack, const char *name);

// Returns a stack of another item with the same components of its own (the game's transmuteCopy).
sc_stack sc_transmute(sc_component_pool *pool, sc_stack stack, sc_item item, int count);

// Returns whether `id` is in a field of a component that holds an id, a #tag or a list of ids (the
// game's HolderSet). `kind` is the kind of tag, such as "block". A NULL field holds nothing.
bool sc_component_set_has(sc_packs *packs, const char *kind, const sc_nbt *set, const char *id,
                          sc_error *error);

// Returns what is left when one of the stack is eaten or drunk, which may be nothing.
sc_stack sc_use_remainder(sc_component_pool *pool, sc_stack stack, sc_error *error);

// Returns the index in sc_dye_colours of the colour with that name, or -1.
int sc_dye_named(const char *name);

// Returns the index in sc_dye_colours of the colour that the stack dyes things, or -1.
int sc_dye_of(sc_component_pool *pool, sc_stack stack);

// Returns the wear at which the stack breaks, or 0 if it cannot be worn down.
int32_t sc_max_damage(sc_component_pool *pool, sc_stack stack);

// These read and set how worn it is.
int32_t sc_stack_damage(sc_component_pool *pool, sc_stack stack);
sc_stack sc_with_damage(sc_component_pool *pool, sc_stack stack, int32_t damage);
