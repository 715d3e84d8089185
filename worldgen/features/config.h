// The parts that feature configs are made of: block predicates, block state providers
// and plainer fields.
//
// In each sc_doc_ function a NULL `key` means `object` itself. A failure sets the document's error
// and returns a harmless value, so a reader need not check after every field.
#pragma once

#include "sim/base/shuffle.h"
#include "worldgen/features/feature.h"

// The game's BlockPredicate: a test of the world at a position. It makes no random draw.
typedef struct sc_block_predicate sc_block_predicate;

// The game's BlockStateProvider: it chooses the block state to place at a position.
typedef struct sc_state_provider sc_state_provider;

// Reads a block predicate into the loader's arena.
const sc_block_predicate *sc_doc_block_predicate(sc_feature_loader *loader, const sc_doc *doc,
                                                 const cJSON *object, const char *key);

// Returns the blocks of a list such as "#dirt ice", for a rule that an older version had in its
// code and not in a config. A list that starts with ! stands for all other blocks.
sc_block_set sc_implied_blocks(sc_feature_loader *loader, const sc_doc *doc, const char *list);

// Returns a predicate that holds at those blocks.
const sc_block_predicate *sc_predicate_of_blocks(sc_feature_loader *loader, sc_block_set blocks);

// Reads a predicate that came with `change`. In an older format it returns one that holds at the
// `implied` blocks, as sc_implied_blocks reads them.
const sc_block_predicate *sc_doc_predicate_since(sc_feature_loader *loader, const sc_doc *doc,
                                                 const cJSON *object, const char *key, int change,
                                                 const char *implied);

// Tests the predicate at a position.
bool sc_block_predicate_holds(sc_worldgen_level *level, const sc_block_predicate *predicate,
                              sc_pos pos);

// Whether the result depends only on the block state at the position tested.
bool sc_block_predicate_is_local(const sc_block_predicate *predicate);

// Reads a block state provider into the loader's arena.
const sc_state_provider *sc_doc_state_provider(sc_feature_loader *loader, const sc_doc *doc,
                                               const cJSON *object, const char *key);

// Reads the rules and the fallback of a rule-based provider that is written with no type.
const sc_state_provider *sc_doc_provider_rules(sc_feature_loader *loader, const sc_doc *doc,
                                               const cJSON *object, const char *key);

// Returns a provider that always gives the state.
const sc_state_provider *sc_simple_provider(sc_feature_loader *loader, sc_state state);

// Returns a provider that asks `then` at those blocks, and gives no state at others.
const sc_state_provider *sc_provider_replacing(sc_feature_loader *loader, sc_block_set blocks,
                                               const sc_state_provider *then);

// Chooses a state for the position. Returns false, and leaves `state` alone, if the provider has
// none to give, as when none of its rules holds and it has no fallback.
bool sc_try_draw_state(sc_worldgen_level *level, const sc_state_provider *provider,
                       sc_random *random, sc_pos pos, sc_state *state);

// Like sc_try_draw_state, but where that would fail this returns the state that is already there.
sc_state sc_draw_state(sc_worldgen_level *level, const sc_state_provider *provider,
                       sc_random *random, sc_pos pos);

// Whether the provider always gives one state, and so draws no random number.
bool sc_is_simple_provider(const sc_state_provider *provider, sc_state *state);

// Returns the blocks that are in either set.
static inline sc_block_set sc_block_set_union(sc_block_set a, sc_block_set b) {
    for (size_t i = 0; i < G_N_ELEMENTS(a.bits); i++)
        a.bits[i] |= b.bits[i];
    return a;
}

// Returns the blocks that are not in the set. Bits beyond the last block are inverted too.
static inline sc_block_set sc_block_set_complement(sc_block_set set) {
    for (size_t i = 0; i < G_N_ELEMENTS(set.bits); i++)
        set.bits[i] = ~set.bits[i];
    return set;
}

// Reads a field that is one block, a #tag or a list of blocks.
sc_block_set sc_doc_blocks(sc_feature_loader *loader, const sc_doc *doc, const cJSON *object,
                           const char *key);

// These read a direction's name, a heightmap's name, and a position written as [x, y, z].
sc_direction sc_doc_direction(const sc_doc *doc, const cJSON *object, const char *key);
sc_heightmap_kind sc_doc_heightmap(const sc_doc *doc, const cJSON *object, const char *key);
sc_pos sc_doc_block_pos(const sc_doc *doc, const cJSON *object, const char *key);

// These read optional fields, and return `absent` for one that is left out. A number must lie from
// `low` to `high`.
int32_t sc_doc_int_or(const sc_doc *doc, const cJSON *object, const char *key, int32_t low,
                      int32_t high, int32_t absent);
double sc_doc_number_or(const sc_doc *doc, const cJSON *object, const char *key, double low,
                        double high, double absent);
bool sc_doc_bool_or(const sc_doc *doc, const cJSON *object, const char *key, bool absent);

// Reads a probability: a float from 0 to 1.
float sc_doc_chance(const sc_doc *doc, const cJSON *object, const char *key);

// Reads a number that must lie from `low` to `high`.
double sc_doc_number_in(const sc_doc *doc, const cJSON *object, const char *key, double low,
                        double high);

// Reads the name of a block tag, written without its #, and returns the tag's blocks.
sc_block_set sc_doc_block_tag(sc_packs *packs, const sc_doc *doc, const cJSON *object,
                              const char *key);

// Reads an array that must not be empty, and gives its length in `count`.
const cJSON *sc_doc_nonempty_array(const sc_doc *doc, const cJSON *object, const char *key,
                                   int32_t *count);

// Block states, in an arena.
typedef struct {
    const sc_state *items;
    int32_t count;
} sc_state_list;

// Reads an array of at least one block state.
sc_state_list sc_doc_states(sc_arena *arena, const sc_doc *doc, const cJSON *object,
                            const char *key);

// Reads a field that is one block, a #tag or a list, as the blocks' default states. They keep the
// order of the tag or the list, on which a random choice depends. There may be none.
sc_state_list sc_doc_default_states(sc_feature_loader *loader, const sc_doc *doc,
                                    const cJSON *field);

// Picks one of the states, each as likely as the others.
static inline sc_state sc_draw_listed_state(sc_state_list list, sc_random *random) {
    return list.items[sc_random_below(random, list.count)];
}

// The weights of a weighted list (WeightedList).
typedef struct {
    const int32_t *ends; // for each entry, the sum of the weights up to and including its own
    int32_t total;
} sc_weights;

// Reads the "weight" of each entry of an array. At least one must be above zero.
sc_weights sc_doc_weights(sc_arena *arena, const sc_doc *doc, const cJSON *entries);

// Picks an entry by weight, with one draw, and returns its index.
int32_t sc_draw_weighted(const sc_weights *weights, sc_random *random);

// Picks one of the six directions, as Direction.getRandom does.
static inline sc_direction sc_draw_direction(sc_random *random) {
    return (sc_direction)sc_random_below(random, SC_DIRECTIONS);
}

// Picks one of north, east, south and west, numbered in that order as in the game.
static inline sc_direction sc_draw_horizontal(sc_random *random) {
    return sc_horizontal(sc_random_below(random, 4));
}
