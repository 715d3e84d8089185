// What the parts of a loot table, a predicate or an enchantment share while it is run. Each is
// interpreted straight from its JSON, so a mistake in it is reported when it is first reached.
#pragma once

#include "sim/loot/rolls.h"

// Counts, weights and other whole numbers in a table are limited to this, so that they bound the
// work.
enum { SC_MAX_LOOT_NUMBER = 1 << 16 };

// What one roll or test owns. Declare it with g_auto, which passes its error on to the level.
typedef struct {
    const sc_loot_situation *at;
    sc_error error;
    int32_t steps;     // the work that has been done
    bool is_undefined; // the number that is being evaluated has no result
    sc_random seeded;  // its generator, if the situation has a seed
    sc_arena arena;
} sc_loot_run;

// Ends a run.
void sc_loot_run_clear(sc_loot_run *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sc_loot_run, sc_loot_run_clear)

// Passes the run's error, if it has one, to a caller and not to the level.
void sc_loot_pass_error(sc_loot_run *run, sc_error *error);

// A run, at one place in the packs (the game's LootContext).
typedef struct {
    sc_loot_run *run;
    const sc_loot_situation *at;
    sc_level *level;
    sc_packs *packs;
    sc_component_pool *pool;
    sc_arena *arena; // lasts as long as the run
    sc_random *random;
    sc_doc doc; // the file that is being read
    int depth;  // how many references led here
} sc_loot_context;

// An item on its way through the loot functions. Until the last of them has run, its count may be 0
// or more than a stack holds, so it is kept apart.
typedef struct {
    sc_stack stack;
    int32_t count;
} sc_loot_item;

// Starts a run, and returns its context, which has no file yet. It draws from the situation's seed,
// or else from the level's generator.
sc_loot_context sc_loot_start(sc_loot_run *run, const sc_loot_situation *situation);

// Returns the context for reading another file in the same run.
static inline sc_loot_context sc_loot_in_file(sc_loot_context context, sc_doc doc) {
    context.doc = doc;
    context.doc.error = &context.run->error;
    return context;
}

// Counts work, and fails at `node` if the run has done too much. Returns false after any error.
bool sc_loot_spend(const sc_loot_context *context, const cJSON *node, size_t steps);

// Sets `inner` to a context that is one deeper, and fails at `node` if that is too deep. Returns
// false after any error.
bool sc_loot_descend(const sc_loot_context *context, const cJSON *node, sc_loot_context *inner);

// Returns what a field holds, or what it names in a folder of the packs, and sets `inner` to the
// context in which to read that. It returns NULL after an error.
const cJSON *sc_loot_resolve(const sc_loot_context *context, const char *folder, const cJSON *field,
                             sc_loot_context *inner);

// Looks at one condition, function or the like, and returns whether to go on to the next.
typedef bool sc_loot_visitor(const sc_loot_context *context, const cJSON *element, void *data);

// Visits what a field holds or names: one element, a list, or a #tag. The field may be NULL.
// Returns false if the visitor stopped it, or after an error.
bool sc_loot_each(const sc_loot_context *context, const char *folder, const cJSON *field,
                  sc_loot_visitor *visit, void *data);

// Returns whether the file has a "condition" and a "modifier", and names their kinds as "type".
static inline bool sc_loot_is_by_reference(const sc_loot_context *context) {
    return sc_doc_has_change(&context->doc, SC_LOOT_BY_REFERENCE);
}

// Returns the index of the object's field `key` among the supported `kinds`. Any other kind is
// reported as unsupported, and gives -1.
int sc_loot_read_kind(const sc_loot_context *context, const cJSON *object, const char *key,
                      const char *const *kinds, int count);

// These read an optional field, and return `absent` if the object lacks it. The int is within
// SC_MAX_LOOT_NUMBER of zero.
int32_t sc_loot_int_or(const sc_loot_context *context, const cJSON *object, const char *key,
                       int32_t absent);
float sc_loot_float_or(const sc_loot_context *context, const cJSON *object, const char *key,
                       float absent);
bool sc_loot_flag_or(const sc_loot_context *context, const cJSON *object, const char *key,
                     bool absent);

// Returns the item that a field names, or air after an error.
sc_item sc_loot_read_item(const sc_loot_context *context, const cJSON *object, const char *key);

// Returns the ids in a set that the object has under `key`, for the caller to free. If it lacks the
// key, they are all that the packs have of that kind.
GPtrArray *sc_loot_options(const sc_loot_context *context, const char *kind, const cJSON *object,
                           const char *key);

// Does the same for a field that names a tag without the #.
GPtrArray *sc_loot_tagged(const sc_loot_context *context, const char *kind, const char *tag);

// Draws one of the ids, or returns NULL with no draw if there is none. It lasts as long as the run.
const char *sc_loot_draw_id(const sc_loot_context *context, const GPtrArray *ids);

// Returns the entity that a field names, such as "this" or "attacker", or NULL if the situation has
// none.
sc_entity *sc_loot_entity(const sc_loot_context *context, const cJSON *object, const char *key);

// Returns the tool, which is empty if there is none.
static inline sc_stack sc_loot_tool(const sc_loot_context *context) {
    return context->at->tool ? *context->at->tool : (sc_stack){0};
}

// Returns the score of an entity or of a name, or NULL if it is not set or both are NULL.
const sc_nbt *sc_loot_score(const sc_loot_context *context, const char *objective,
                            const sc_entity *entity, const char *name);

// Returns a copy of the command storage that a field names.
sc_nbt *sc_loot_storage(const sc_loot_context *context, const cJSON *object, const char *key);

// Rounds as Java's Math.round does.
static inline int32_t sc_loot_round(float value) {
    return sc_floor(value + 0.5);
}

// Returns whether one item survives the explosion, with a chance of 1 in its radius. Without an
// explosion there is no draw.
static inline bool sc_loot_survives_explosion(const sc_loot_context *context) {
    return context->at->explosion_radius == 0 ||
           sc_random_float(context->random) <= 1 / context->at->explosion_radius;
}

// Returns whether all the conditions that a field holds or names hold. They are tested in order, up
// to the first that fails.
bool sc_loot_all_hold(const sc_loot_context *context, const cJSON *field);

// Does the same for the conditions of a pool, an entry or a function.
bool sc_loot_conditions_hold(const sc_loot_context *context, const cJSON *object);

// These evaluate a number provider. A uniform one draws differently for a float and for an int. The
// first int is kept within SC_MAX_LOOT_NUMBER of zero, and the second may be any.
float sc_number_provider_float(const sc_loot_context *context, const cJSON *number);
int32_t sc_number_provider_int(const sc_loot_context *context, const cJSON *number);
int32_t sc_number_provider_any_int(const sc_loot_context *context, const cJSON *number);

// Applies the functions of a table, a pool or an entry, each if its conditions hold.
void sc_apply_loot_functions(const sc_loot_context *context, const cJSON *object,
                             sc_loot_item *item);

// Rolls the table of that id, if a pack has it, and appends what it gives, empty stacks included.
// The context is left with the table's file and generator.
void sc_loot_roll_table(sc_loot_context *context, const char *id, sc_stacks *drops);

// Appends what each entry of a list gives, with no choice between them.
void sc_loot_roll_entries(const sc_loot_context *context, const cJSON *entries, sc_stacks *drops);

// Counts the tags in a tree, which may be NULL, and the bytes of its texts and arrays in sixteens.
size_t sc_nbt_size(const sc_nbt *tag);

// Reads a list of three numbers.
sc_vec sc_doc_vector(const sc_doc *doc, const cJSON *object, const char *key);
