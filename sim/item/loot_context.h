// What the parts of a loot table share while it is rolled. A table is interpreted straight from its
// JSON, so a mistake in it is reported when it is first reached.
#pragma once

#include "sim/item/loot.h"

// Counts, weights and other whole numbers in a table are limited to this, so that they bound the
// work.
enum { SC_MAX_LOOT_NUMBER = 1 << 16 };

// The state of one roll of a table (the game's LootContext).
typedef struct {
    sc_loot *loot;
    const sc_loot_params *params;
    sc_doc doc; // the file of the table that is being rolled
    sc_random *random;
    int depth; // how many tables this one is nested in
} sc_loot_context;

// An item on its way through the loot functions. Until the last of them has run, its count may be 0
// or more than a stack holds, so it is kept apart.
typedef struct {
    sc_stack stack;
    int32_t count;
} sc_loot_item;

// Applies one loot function, without looking at its conditions.
void sc_apply_loot_function(const sc_loot_context *context, const cJSON *function,
                            sc_loot_item *item);

// Returns whether all of the "conditions" of a pool, an entry or a function hold. They are tested
// in order, up to the first that fails.
bool sc_loot_conditions_hold(const sc_loot_context *context, const cJSON *object);

// Returns whether one item survives the explosion, with a chance of 1 in its radius. Without an
// explosion there is no draw.
static inline bool sc_loot_survives_explosion(const sc_loot_context *context) {
    return context->params->explosion_radius == 0 ||
           sc_random_float(context->random) <= 1 / context->params->explosion_radius;
}

// These evaluate a number provider: a plain number, or a constant, uniform or binomial one. A
// uniform provider draws differently for a float and for an int.
float sc_number_provider_float(const sc_loot_context *context, const cJSON *number);
int32_t sc_number_provider_int(const sc_loot_context *context, const cJSON *number);

// Returns the tool's level of the enchantment that the object names under `key`.
int32_t sc_loot_enchantment_level(const sc_loot_context *context, const cJSON *object,
                                  const char *key);

// Returns the index of the object's field `key` among the supported `kinds`. Any other kind is
// reported as unsupported, and gives -1.
int sc_loot_read_kind(const sc_loot_context *context, const cJSON *object, const char *key,
                      const char *const *kinds, int count);
