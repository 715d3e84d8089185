// The tests of items, blocks, places, entities and damage that conditions are made of. Each takes
// the test's JSON, which may be NULL and then holds. A field that simctl does not know is reported
// as unsupported, so that no part of a test is silently ignored.
#pragma once

#include "sim/level/living/effects.h"
#include "sim/loot/context.h"

// Returns whether a value is within the bounds that an object has under `key`: one number, or a
// "min" and a "max" that may each be left out.
bool sc_bounds_match(const sc_loot_context *context, const cJSON *object, const char *key,
                     double value);

// Does the same for a length that is given as its square.
bool sc_squared_bounds_match(const sc_loot_context *context, const cJSON *object, const char *key,
                             double square);

// Returns whether the object lacks the key, or has that value under it.
bool sc_flag_matches(const sc_loot_context *context, const cJSON *object, const char *key,
                     bool value);

// Returns whether an id is in a set of that kind: one id, a #tag or a list. A NULL id is in none.
bool sc_set_has(const sc_loot_context *context, const char *kind, const cJSON *set, const char *id);

// Reports any field of the object that is not among the `keys`, which are separated by spaces.
// Returns false after any error.
bool sc_has_only(const sc_loot_context *context, const cJSON *object, const char *keys);

// Returns whether a pack's JSON and a component's NBT stand for the same value.
bool sc_is_same_value(const cJSON *json, const sc_nbt *tag);

// Whose components are tested: those in a compound, or if that is NULL those of a stack.
typedef struct {
    const sc_nbt *all;
    sc_stack stack;
} sc_component_holder;

// These test a "components" field, which gives whole values, and a "predicates" field.
bool sc_components_equal(const sc_loot_context *context, const cJSON *values,
                         sc_component_holder holder);
bool sc_components_match(const sc_loot_context *context, const cJSON *tests,
                         sc_component_holder holder);

// Tests a stack, which may be empty.
bool sc_item_matches(const sc_loot_context *context, const cJSON *predicate, sc_stack stack);

// Tests the properties of a block state.
bool sc_properties_match(const sc_loot_context *context, const cJSON *properties, sc_state state);

// Tests a block and its block entity, which may be NULL.
bool sc_block_matches(const sc_loot_context *context, const cJSON *predicate, sc_state state,
                      sc_block_entity *entity);

// Tests a place in the context's level. What needs its chunk fails if that is not loaded.
bool sc_location_matches(const sc_loot_context *context, const cJSON *predicate, sc_vec pos);

// Tests an entity. NULL passes only if there is no test.
bool sc_entity_matches(const sc_loot_context *context, const cJSON *predicate, sc_entity *entity);

// Tests what is particular to one sort of entity, such as "sheep".
bool sc_entity_sort_matches(const sc_loot_context *context, const char *sort,
                            const cJSON *predicate, sc_entity *entity);

// Tests one status effect, which may be NULL and then fails.
bool sc_effect_matches(const sc_loot_context *context, const cJSON *predicate,
                       const sc_effect *effect);

// Tests a damage source.
bool sc_damage_source_matches(const sc_loot_context *context, const cJSON *predicate,
                              sc_damage_source source);
