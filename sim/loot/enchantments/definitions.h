// Enchantments as the packs define them, and those that a stack has.
#pragma once

#include "sim/level/living/living.h"
#include "sim/loot/context.h"

// The highest level that a stack can have of an enchantment.
enum { SC_MAX_ENCHANTMENT_LEVEL = 255 };

// One enchantment. It lasts as long as the server.
typedef struct {
    const char *id;
    sc_doc doc;           // its `error` must be set before use
    const cJSON *effects; // or NULL
    int32_t max_level, weight;
    unsigned slots; // a bit for each equipment slot in which it works
    sc_item_set supported, primary;
} sc_enchantment;

// An enchantment at some level.
typedef struct {
    const sc_enchantment *enchantment;
    int32_t level;
} sc_enchantment_instance;

// A list of those.
typedef SC_LIST(sc_enchantment_instance) sc_enchantment_instances;

// The enchantments of a stack. The game visits them in an order that follows from memory addresses,
// and simctl in the order of their ids.
typedef struct sc_enchantment_levels {
    sc_enchantment_instances all;
    // Some of them have the effects "tick" or "location_changed", which are asked for in every
    // tick.
    bool ticks, follows_location;
    const char *unknown; // the id of one that no pack defines, and that is left out, or NULL
} sc_enchantment_levels;

// Returns the enchantment of that id. One that no pack defines is NULL, and is named as unsupported
// in the error.
const sc_enchantment *sc_find_enchantment(sc_server *server, const char *id, sc_error *error);

// Returns the enchantments of a stack, or NULL if it has none. Those that a book stores do not
// count.
const sc_enchantment_levels *sc_enchantments_of(sc_level *level, sc_stack stack);

// Returns an enchantment's effect component of that short name, or NULL.
const cJSON *sc_effect_component(const sc_enchantment *enchantment, const char *name);

// Returns whether two enchantments can be on one item. One is not compatible with itself.
bool sc_are_compatible(const sc_loot_context *context, const sc_enchantment *a,
                       const sc_enchantment *b);

// Returns the component to which enchanting adds, which differs for an enchanted book.
static inline const char *sc_enchantments_component(sc_stack stack) {
    return stack.item == SC_ITEM_ENCHANTED_BOOK ? "stored_enchantments" : "enchantments";
}

// Returns those in that component, in the order of their ids, for the caller to free. One that no
// pack defines is left out, and named as unsupported.
sc_enchantment_instances sc_list_enchantments(sc_level *level, sc_stack stack);

// Returns the level that such a component, which may be NULL, gives an enchantment, or 0.
int32_t sc_level_in_component(const sc_nbt *levels, const char *id);

// Returns the stack with that level of an enchantment. Level 0 takes it away.
sc_stack sc_with_enchantment(sc_component_pool *pool, sc_stack stack, const char *id,
                             int32_t level);

// Does the same, unless the stack has a higher level already.
sc_stack sc_upgrade_enchantment(sc_component_pool *pool, sc_stack stack, const char *id,
                                int32_t level);

// Upgrades the stack with each of a list.
sc_stack sc_with_enchantments(sc_component_pool *pool, sc_stack stack,
                              const sc_enchantment_instances *list);
