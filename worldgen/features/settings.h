// What the settings of features are made of: block predicates, state providers and rule tests.
// As everywhere, a NULL `key` means the node itself, and a failure gives a harmless value.
#pragma once

#include "worldgen/features/feature.h"

typedef struct sc_predicate sc_predicate;
typedef struct sc_state_provider sc_state_provider;

const sc_predicate *sc_doc_predicate(sc_feature_loader *loader, const sc_doc *doc,
                                     const cJSON *object, const char *key);
bool sc_predicate_holds(sc_worldgen_level *level, const sc_predicate *predicate, sc_pos pos);

// Whether nothing but the state at the position decides it.
bool sc_predicate_is_local(const sc_predicate *predicate);

const sc_state_provider *sc_doc_state_provider(sc_feature_loader *loader, const sc_doc *doc,
                                               const cJSON *object, const char *key);

// False if the provider has rules, none of them holds, and it has no fallback.
bool sc_try_draw_state(sc_worldgen_level *level, const sc_state_provider *provider,
                       sc_random *random, sc_pos pos, sc_state *state);

// In that case, the block that is there.
sc_state sc_draw_state(sc_worldgen_level *level, const sc_state_provider *provider,
                       sc_random *random, sc_pos pos);

// An ore's target, or a structure processor's test.
typedef struct {
    sc_block_set blocks;
    int32_t state; // the one state that passes, or -1 for any state of those blocks
    bool is_random;
    float probability;
} sc_rule_test;

sc_rule_test sc_doc_rule_test(sc_packs *packs, const sc_doc *doc, const cJSON *object,
                              const char *key);

static inline bool sc_rule_test_passes(const sc_rule_test *test, sc_state state,
                                       sc_random *random) {
    return sc_block_set_holds(&test->blocks, state) && (test->state < 0 || test->state == state) &&
           (!test->is_random || sc_random_float(random) < test->probability);
}

// A field that is one block, a #tag or a list.
sc_block_set sc_doc_blocks(sc_feature_loader *loader, const sc_doc *doc, const cJSON *object,
                           const char *key);
sc_direction sc_doc_direction(const sc_doc *doc, const cJSON *object, const char *key);
sc_heightmap_kind sc_doc_heightmap(const sc_doc *doc, const cJSON *object, const char *key);
sc_pos sc_doc_block_pos(const sc_doc *doc, const cJSON *object, const char *key);

// Fields that may be left out.
int32_t sc_doc_int_or(const sc_doc *doc, const cJSON *object, const char *key, int32_t low,
                      int32_t high, int32_t absent);
double sc_doc_number_or(const sc_doc *doc, const cJSON *object, const char *key, double low,
                        double high, double absent);
bool sc_doc_bool_or(const sc_doc *doc, const cJSON *object, const char *key, bool absent);

// A float from 0 to 1.
float sc_doc_chance(const sc_doc *doc, const cJSON *object, const char *key);

double sc_doc_number_in(const sc_doc *doc, const cJSON *object, const char *key, double low,
                        double high);

// A tag that is written without its #.
sc_block_set sc_doc_block_tag(sc_packs *packs, const sc_doc *doc, const cJSON *object,
                              const char *key);

// An empty one is refused.
const cJSON *sc_doc_filled_array(const sc_doc *doc, const cJSON *object, const char *key,
                                 int32_t *count);

typedef struct {
    const sc_state *items;
    int32_t count;
} sc_state_list;

sc_state_list sc_doc_states(sc_arena *arena, const sc_doc *doc, const cJSON *object,
                            const char *key);

static inline sc_state sc_draw_listed_state(sc_state_list list, sc_random *random) {
    return list.items[sc_random_below(random, list.count)];
}

// The "weight" of each entry of an array, summed as it goes.
typedef struct {
    const int32_t *ends;
    int32_t total;
} sc_weights;

sc_weights sc_doc_weights(sc_arena *arena, const sc_doc *doc, const cJSON *entries);

// The index of an entry.
int32_t sc_draw_weighted(const sc_weights *weights, sc_random *random);

// Any of the six, and any of north, east, south and west, as the game draws them.
static inline sc_direction sc_draw_direction(sc_random *random) {
    return (sc_direction)sc_random_below(random, SC_DIRECTIONS);
}

static inline sc_direction sc_draw_horizontal(sc_random *random) {
    return sc_horizontal(sc_random_below(random, 4));
}

// The game's shuffle: from the end, each item swaps with one at or before it.
void sc_shuffle(sc_random *random, void *items, size_t count, size_t item_bytes);
