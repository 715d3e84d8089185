// Choosing enchantments at random, as an enchanting table does.
#pragma once

#include "sim/loot/enchantments/definitions.h"

// Returns the least cost at which an enchantment is offered at that level.
int64_t sc_least_cost(const sc_loot_context *context, sc_enchantment_instance instance);

// Draws enchantments for a stack at that cost from among the `ids`. The caller frees the list.
sc_enchantment_instances sc_draw_enchantments(const sc_loot_context *context, sc_stack stack,
                                              int32_t cost, const GPtrArray *ids);

// Returns the stack with the enchantments that are drawn for it at that cost from among the `ids`.
// A book may get any of them, but the caller must make it an enchanted one: `into` is the stack
// that they are added to.
sc_stack sc_enchant_at_cost(const sc_loot_context *context, sc_stack stack, sc_stack into,
                            int32_t cost, const GPtrArray *ids);
