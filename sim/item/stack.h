// Item stacks and their data components.
//
// Each distinct set of components is stored once, in a pool, and a stack holds only its number. So
// a stack is a small value that can be copied freely, and two stacks compare as numbers.
#pragma once

#include "sim/base/list.h"
#include "sim/data/game/presence.h"
#include "sim/data/nbt_edit.h"

// A chest or a shulker box has this many slots, and no stack may have a larger count.
enum { SC_MAX_SLOTS = 27, SC_MAX_STACK = 99 };

// An ItemStack. An empty one is all zero.
typedef struct {
    sc_item item;
    uint8_t count;
    uint8_t own_limit;   // its max_stack_size component, or 0 to use the item's
    uint32_t components; // their number in an sc_component_pool, or 0 for none
} sc_stack;

// A list of item stacks.
typedef SC_LIST(sc_stack) sc_stacks;

// The pool of every set of components that has been seen. Set its game, and start the rest from
// zero. It only grows.
typedef struct {
    const sc_game *game; // the version that the stacks are of
    // Whether an unknown id in the game's own namespace is kept as a mod's is. It is a mistake in a
    // command, but a save must not lose it.
    bool keeps_unknown_ids;
    SC_LIST(const sc_nbt *) tags; // number n is at index n - 1
    GHashTable *numbers;          // from a set's NBT, written with sorted keys, to its number
    const sc_nbt **defaults;      // each item's default components, once they have been asked for
    sc_arena arena;
} sc_component_pool;

// Frees the pool. The stacks that refer to it can no longer be used.
void sc_component_pool_clear(sc_component_pool *pool);

// Returns the stack's components as a compound, or NULL if it has none.
const sc_nbt *sc_stack_components(const sc_component_pool *pool, sc_stack stack);

// Returns one of those by its short name, or NULL. components.h also knows the item's defaults.
const sc_nbt *sc_stack_component(const sc_component_pool *pool, sc_stack stack, const char *name);

// Returns whether the stack takes one of its item's default components away.
bool sc_stack_removes_component(const sc_component_pool *pool, sc_stack stack, const char *name);

// Returns the stack with those components, which may be NULL, in place of its own.
sc_stack sc_stack_with_components(sc_component_pool *pool, sc_stack stack,
                                  const sc_nbt *components);

// Reads a stack. A mod's item becomes
// SC_ITEM_FOREIGN, which keeps its tag. Any other that the game lacks is reported as unsupported.
sc_stack sc_stack_from_nbt(sc_component_pool *pool, const sc_nbt *tag, sc_error *error);

// Returns the id of the item that a stack of SC_ITEM_FOREIGN stands for.
const char *sc_foreign_item_id(const sc_component_pool *pool, sc_stack stack);

// Returns a stack as the game saves it.
sc_nbt *sc_stack_to_nbt(const sc_component_pool *pool, sc_stack stack, sc_arena *arena);

// These convert between a shulker box's SC_MAX_SLOTS slots and its item's `container` component.
sc_nbt *sc_contents_to_nbt(const sc_component_pool *pool, const sc_stack *slots, sc_arena *arena);
void sc_contents_from_nbt(sc_component_pool *pool, const sc_nbt *contents, sc_stack *slots,
                          sc_error *error);

// Returns a stack with no components. It is empty for air, or for a count below 1.
static inline sc_stack sc_stack_of(sc_item item, int count) {
    return count > 0 && item != SC_ITEM_AIR ? (sc_stack){item, (uint8_t)count, 0, 0}
                                            : (sc_stack){0};
}

// Returns the stack with another count. It is empty for a count below 1.
static inline sc_stack sc_stack_with_count(sc_stack stack, int count) {
    stack.count = (uint8_t)count;
    return count > 0 && stack.item != SC_ITEM_AIR ? stack : (sc_stack){0};
}

// Returns the largest count that such a stack may have.
static inline int sc_max_stack_size(sc_stack stack) {
    return stack.own_limit ? stack.own_limit : sc_items[stack.item].max_count;
}

// Returns whether two stacks differ at most in their counts, so that they can merge.
static inline bool sc_same_item_and_components(sc_stack a, sc_stack b) {
    return a.item == b.item && a.components == b.components;
}

// Takes up to `count` items off the stack, and returns them.
static inline sc_stack sc_stack_split(sc_stack *stack, int count) {
    sc_stack taken = sc_stack_with_count(*stack, MIN(count, stack->count));
    *stack = sc_stack_with_count(*stack, stack->count - taken.count);
    return taken;
}
