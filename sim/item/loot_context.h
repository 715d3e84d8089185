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
    int depth; // how many references led here
} sc_loot_context;

// An item on its way through the loot functions. Until the last of them has run, its count may be 0
// or more than a stack holds, so it is kept apart.
typedef struct {
    sc_stack stack;
    int32_t count;
} sc_loot_item;

// Returns the context in which a roll or a number starts. It draws from the view's generator.
sc_loot_context sc_loot_start(sc_loot *loot, const sc_loot_params *params, sc_doc doc);

// Returns what a field holds, or what it names in a folder of the packs, and sets `inner` to the
// context in which to read that. It fails, and returns NULL, if references nest too deeply.
const cJSON *sc_loot_resolve(const sc_loot_context *context, const char *folder, const cJSON *field,
                             sc_loot_context *inner);

// Looks at one condition or function, and returns whether to go on to the next.
typedef bool sc_loot_visitor(const sc_loot_context *context, const cJSON *element, void *data);

// Visits what a field holds or names: one element, a list, or a #tag. The field may be NULL.
// Returns false if the visitor stopped it, or after an error.
bool sc_loot_each(const sc_loot_context *context, const char *folder, const cJSON *field,
                  sc_loot_visitor *visit, void *data);

// Applies the functions of a table, a pool or an entry, each if its conditions hold.
void sc_apply_loot_functions(const sc_loot_context *context, const cJSON *object,
                             sc_loot_item *item);

// Returns whether all the conditions that a field holds or names hold. They are tested in order, up
// to the first that fails.
bool sc_loot_all_hold(const sc_loot_context *context, const cJSON *field);

// Does the same for the conditions of a pool, an entry or a function.
bool sc_loot_conditions_hold(const sc_loot_context *context, const cJSON *object);

// Returns whether the file has a "condition" and a "modifier", and names their kinds as "type".
static inline bool sc_loot_is_by_reference(const sc_loot_context *context) {
    return sc_doc_has_change(&context->doc, SC_LOOT_BY_REFERENCE);
}

// Returns whether one item survives the explosion, with a chance of 1 in its radius. Without an
// explosion there is no draw.
static inline bool sc_loot_survives_explosion(const sc_loot_context *context) {
    return context->params->explosion_radius == 0 ||
           sc_random_float(context->random) <= 1 / context->params->explosion_radius;
}

// These evaluate a number provider. A uniform one draws differently for a float and for an int. The
// first int is kept within SC_MAX_LOOT_NUMBER of zero, and the second may be any.
float sc_number_provider_float(const sc_loot_context *context, const cJSON *number);
int32_t sc_number_provider_int(const sc_loot_context *context, const cJSON *number);
int32_t sc_number_provider_any_int(const sc_loot_context *context, const cJSON *number);

// Returns the tool's level of the enchantment that the object names under `key`.
int32_t sc_loot_enchantment_level(const sc_loot_context *context, const cJSON *object,
                                  const char *key);

// Returns the index of the object's field `key` among the supported `kinds`. Any other kind is
// reported as unsupported, and gives -1.
int sc_loot_read_kind(const sc_loot_context *context, const cJSON *object, const char *key,
                      const char *const *kinds, int count);
