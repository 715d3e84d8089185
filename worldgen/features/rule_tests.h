// The game's RuleTest: a test of one block state at a height, used by ore targets and by the rules
// of structure processors.
#pragma once

#include "worldgen/features/config.h"

// A rule test. The six kinds that look only at the state share one form, which is tested inline.
typedef struct sc_rule_test {
    enum { SC_TEST_STATE, SC_TEST_HEIGHT, SC_TEST_ALL, SC_TEST_ANY, SC_TEST_NOT } kind;
    sc_block_set blocks; // no other block passes or makes it draw
    int32_t state;       // the one state that passes, or -1 for any state of those blocks
    bool is_random;      // a state that matches passes only with `probability`
    float probability;
    int32_t min_y, max_y;             // of SC_TEST_HEIGHT
    const struct sc_rule_test *parts; // of the last three kinds
    int32_t part_count;
} sc_rule_test;

// Reads a rule test. Its parts, if it has any, are allocated in `arena`.
sc_rule_test sc_doc_rule_test(sc_packs *packs, sc_arena *arena, const sc_doc *doc,
                              const cJSON *object, const char *key);

// The slow path of sc_rule_test_passes, for every kind but SC_TEST_STATE.
bool sc_compound_test_passes(const sc_rule_test *test, sc_state state, int32_t y,
                             sc_random *random);

// Tests a state. A random test draws only if the state matches.
static inline bool sc_rule_test_passes(const sc_rule_test *test, sc_state state, int32_t y,
                                       sc_random *random) {
    if (!sc_block_set_contains(&test->blocks, state))
        return false;
    if (G_UNLIKELY(test->kind != SC_TEST_STATE))
        return sc_compound_test_passes(test, state, y, random);
    return (test->state < 0 || test->state == state) &&
           (!test->is_random || sc_random_float(random) < test->probability);
}

// Whether the result depends only on the block and its height, and not on its properties or a draw.
bool sc_rule_test_is_by_block(const sc_rule_test *test);

// For such a test, returns the blocks that pass at `y`. It also lowers `top`, if need be, so that
// the same blocks pass at every height from `y` to there.
sc_block_set sc_blocks_passing(const sc_rule_test *test, int32_t y, int32_t *top);
