#include "worldgen/features/rule_tests.h"

// In the order of the names in sc_doc_rule_test.
enum {
    ALWAYS,
    BLOCK,
    STATE,
    TAG,
    RANDOM_BLOCK,
    RANDOM_STATE,
    HEIGHT_MATCH,
    ALL_OF,
    ANY_OF,
    NOT,
    TYPES
};

static sc_block_set all_blocks(void) {
    return sc_block_set_complement((sc_block_set){0});
}

// Unverified: the vanilla pack does not use random_blockstate_match, so no capture does. It rests
// on its likeness to random_block_match.
static void read_state_test(sc_packs *packs, const sc_doc *doc, const cJSON *json, int type,
                            sc_rule_test *test) {
    if (type == BLOCK || type == RANDOM_BLOCK)
        test->blocks = sc_doc_block_set(packs, doc, sc_doc_field(doc, json, "block"));
    if (type == TAG)
        test->blocks = sc_doc_block_tag(packs, doc, json, "tag");
    if (type == STATE || type == RANDOM_STATE)
        test->state = sc_doc_state(doc, json, "block_state");
    test->is_random = type == RANDOM_BLOCK || type == RANDOM_STATE;
    if (test->is_random)
        test->probability = sc_doc_float(doc, json, "probability");
}

static void read_parts(sc_packs *packs, sc_arena *arena, const sc_doc *doc, const cJSON *json,
                       sc_rule_test *test) {
    const cJSON *entries = sc_doc_array(doc, json, "rules"), *entry;
    sc_rule_test *parts = SC_ARENA_NEW(arena, sc_rule_test, (size_t)cJSON_GetArraySize(entries));
    test->parts = parts;
    cJSON_ArrayForEach (entry, entries)
        parts[test->part_count++] = sc_doc_rule_test(packs, arena, doc, entry, NULL);
}

sc_rule_test sc_doc_rule_test(sc_packs *packs, sc_arena *arena, const sc_doc *doc,
                              const cJSON *object, const char *key) {
    static const char *const names[TYPES] = {"always_true",
                                             "block_match",
                                             "blockstate_match",
                                             "tag_match",
                                             "random_block_match",
                                             "random_blockstate_match",
                                             "height_match",
                                             "all_of",
                                             "any_of",
                                             "not"};
    const cJSON *json = sc_doc_object(doc, object, key);
    int type = sc_doc_type(doc, json, "predicate_type", "rule test", names, TYPES);
    sc_rule_test test = {.blocks = all_blocks(), .state = -1};
    if (type == HEIGHT_MATCH) {
        test.kind = SC_TEST_HEIGHT;
        test.min_y = sc_doc_int(doc, json, "min_inclusive", INT32_MIN, INT32_MAX);
        test.max_y = sc_doc_int(doc, json, "max_inclusive", INT32_MIN, INT32_MAX);
    } else if (type == ALL_OF || type == ANY_OF) {
        test.kind = type == ALL_OF ? SC_TEST_ALL : SC_TEST_ANY;
        read_parts(packs, arena, doc, json, &test);
    } else if (type == NOT) {
        sc_rule_test inverted = sc_doc_rule_test(packs, arena, doc, json, "rule");
        test.kind = SC_TEST_NOT;
        test.parts = sc_arena_copy(arena, &inverted, sizeof inverted);
        test.part_count = 1;
    } else {
        read_state_test(packs, doc, json, type, &test);
    }
    return test;
}

// The parts are tested in turn, and those after the one that decides make no draw.
static bool any_part_gives(const sc_rule_test *test, sc_state state, int32_t y, sc_random *random,
                           bool wanted) {
    for (int32_t i = 0; i < test->part_count; i++)
        if (sc_rule_test_passes(&test->parts[i], state, y, random) == wanted)
            return true;
    return false;
}

bool sc_compound_test_passes(const sc_rule_test *test, sc_state state, int32_t y,
                             sc_random *random) {
    switch (test->kind) {
    case SC_TEST_HEIGHT: return y >= test->min_y && y <= test->max_y;
    case SC_TEST_ALL: return !any_part_gives(test, state, y, random, false);
    case SC_TEST_ANY: return any_part_gives(test, state, y, random, true);
    default: return !any_part_gives(test, state, y, random, true);
    }
}

bool sc_rule_test_is_by_block(const sc_rule_test *test) {
    for (int32_t i = 0; i < test->part_count; i++)
        if (!sc_rule_test_is_by_block(&test->parts[i]))
            return false;
    return !test->is_random && test->state < 0;
}

static sc_block_set passing_by_height(const sc_rule_test *test, int32_t y, int32_t *top) {
    if (y > test->max_y)
        return (sc_block_set){0};
    bool passes = y >= test->min_y;
    int32_t last = passes ? test->max_y : test->min_y - 1;
    *top = MIN(*top, last);
    return passes ? all_blocks() : (sc_block_set){0};
}

sc_block_set sc_blocks_passing(const sc_rule_test *test, int32_t y, int32_t *top) {
    if (test->kind == SC_TEST_STATE)
        return test->blocks;
    if (test->kind == SC_TEST_HEIGHT)
        return passing_by_height(test, y, top);
    // These are the blocks that pass some part or, for all_of, that fail some part.
    sc_block_set some = {0};
    for (int32_t i = 0; i < test->part_count; i++) {
        sc_block_set part = sc_blocks_passing(&test->parts[i], y, top);
        some = sc_block_set_union(some,
                                  test->kind == SC_TEST_ALL ? sc_block_set_complement(part) : part);
    }
    return test->kind == SC_TEST_ANY ? some : sc_block_set_complement(some);
}
