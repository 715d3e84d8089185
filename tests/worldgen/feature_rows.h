// A table of features, each placed with many seeds, and the blocks that each must leave.
#pragma once

#include "tests/worldgen/flat_world.h"

#define JUST(name) "{'type':'simple_state_provider','state':{'Name':'" name "'}}"
#define FEATURE(type, config) "{'type':'" type "','config':{" config "}}"
#define PLACED(feature) "{'feature':" feature ",'placement':[]}"
#define ONE(name) PLACED(FEATURE("simple_block", "'to_place':" JUST(name)))

// `grown` lists every block that differs from the scene afterwards, as `block:count` or
// `block:least-most`; each must turn up with some seed. NULL if the feature must fail.
typedef struct {
    const char *name;
    scene where;
    const char *feature, *expected;
    void (*prepare)(sc_worldgen_level *level, sc_pos origin); // or NULL
    bool may_fail;
} row;

#define ROW(title, place, json, ...)                                                               \
    { .name = title, .where = place, .feature = json, .expected = __VA_ARGS__ }

typedef struct {
    sc_state_pattern pattern;
    const sc_block_set *tag;
    int least, most, count, total;
} expected_block;

static sc_generator *generator;

static inline expected_block parse_expected_block(char *text) {
    expected_block self = {0};
    char *range = strrchr(text, ':'), *end;
    *range = '\0';
    self.most = self.least = (int)strtol(range + 1, &end, 10);
    if (*end)
        self.most = (int)strtol(end + 1, NULL, 10);
    for (int tag = 0; *text == '#' && tag < SC_TAG_COUNT; tag++)
        if (strcmp(sc_rule_tag_names[tag], text + 1) == 0)
            self.tag = &generator->world.tags.sets[tag];
    assert_true(self.tag || sc_pattern_parse(&self.pattern, text, &(sc_error){0}));
    return self;
}

static inline void count_block(expected_block *expectations, size_t count, sc_state state) {
    for (expected_block *each = expectations; each < expectations + count; each++)
        if (each->tag ? sc_block_set_contains(each->tag, state)
                      : sc_pattern_matches(each->pattern, state)) {
            each->count++;
            return;
        }
    fail_msg("it placed %s", sc_state_info(state)->name);
}

static inline void places_what_its_row_says(void **state) {
    const row *self = *state;
    g_auto(GStrv) words = g_strsplit(self->expected ? self->expected : "", " ", -1);
    expected_block expectations[10];
    size_t count = 0;
    for (; words[count] && *words[count]; count++)
        expectations[count] = parse_expected_block(words[count]);
    flat_world context = flat_world_open(generator, self->where);
    for (int seed = 0; seed < SEEDS; seed++) {
        sc_worldgen_level *level = begin_decoration(&context, (sc_set_order)(seed % 2));
        if (self->prepare)
            self->prepare(level, context.origin);
        bool placed = place_feature(&context, self->feature, seed);
        assert_true(self->may_fail || placed == (self->expected != NULL));
        SC_AUTO sc_positions changes = changed_positions(&context);
        for (size_t i = 0; i < changes.count; i++)
            count_block(expectations, count, sc_worldgen_get_block(level, changes.items[i]));
        end_decoration(&context);
        for (expected_block *each = expectations; each < expectations + count; each++) {
            assert_in_range(each->count, each->least, each->most);
            each->total += each->count;
            each->count = 0;
        }
    }
    for (size_t i = 0; i < count; i++)
        assert_int_not_equal(expectations[i].total, 0);
    flat_world_close(&context);
}

// Makes a test of each row. The rows are not const because CMocka's initial state is not.
static inline void add_rows(struct CMUnitTest *tests, row *rows, size_t count) {
    for (size_t i = 0; i < count; i++)
        tests[i] = (struct CMUnitTest){
            .name = rows[i].name, .test_func = places_what_its_row_says, .initial_state = &rows[i]};
}

// A group's set-up and tear-down. They leave its state alone, which would replace each row's.
static inline int open_generator(void **unused) {
    sc_generator_options options = sc_default_generator_options();
    generator = sc_generator_create(&options, &(sc_error){0});
    return generator == NULL;
}

static inline int close_generator(void **unused) {
    sc_generator_free(generator);
    return 0;
}
