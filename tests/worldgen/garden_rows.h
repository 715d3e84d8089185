// A table of features, each placed with many seeds, and the blocks that each must leave.
#pragma once

#include "tests/worldgen/garden.h"

#define JUST(name) "{'type':'simple_state_provider','state':{'Name':'" name "'}}"
#define FEATURE(type, config) "{'type':'" type "','config':{" config "}}"
#define PLACED(feature) "{'feature':" feature ",'placement':[]}"
#define ONE(name) PLACED(FEATURE("simple_block", "'to_place':" JUST(name)))

// `grown` lists every block that differs from the scene afterwards, as `block:count` or
// `block:least-most`; each must turn up with some seed. NULL if the feature must fail.
typedef struct {
    const char *name;
    scene where;
    const char *feature, *grown;
    void (*prepare)(sc_worldgen_level *level, sc_pos origin); // or NULL
    bool may_fail;
} row;

#define ROW(title, place, json, ...)                                                               \
    { .name = title, .where = place, .feature = json, .grown = __VA_ARGS__ }

typedef struct {
    sc_state_pattern pattern;
    const sc_block_set *tag;
    int least, most, count, total;
} term;

static sc_generator *generator;

static inline term parse_term(char *text) {
    term self = {0};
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

static inline void count_block(term *terms, size_t count, sc_state state) {
    for (term *each = terms; each < terms + count; each++)
        if (each->tag ? sc_block_set_holds(each->tag, state)
                      : sc_pattern_matches(each->pattern, state)) {
            each->count++;
            return;
        }
    fail_msg("it placed %s", sc_state_info(state)->name);
}

static inline void grows_as_its_row_says(void **state) {
    const row *self = *state;
    g_auto(GStrv) words = g_strsplit(self->grown ? self->grown : "", " ", -1);
    term terms[10];
    size_t count = 0;
    for (; words[count] && *words[count]; count++)
        terms[count] = parse_term(words[count]);
    garden context = garden_open(generator, self->where);
    for (int seed = 0; seed < SEEDS; seed++) {
        sc_worldgen_level *level = garden_begin(&context, (sc_set_order)(seed % 2));
        if (self->prepare)
            self->prepare(level, context.origin);
        bool grew = garden_grow(&context, self->feature, seed);
        assert_true(self->may_fail || grew == (self->grown != NULL));
        sc_positions changes = garden_changes(&context);
        for (size_t i = 0; i < changes.count; i++)
            count_block(terms, count, sc_worldgen_get_block(level, changes.items[i]));
        g_free(changes.items);
        garden_end(&context);
        for (term *each = terms; each < terms + count; each++) {
            assert_in_range(each->count, each->least, each->most);
            each->total += each->count;
            each->count = 0;
        }
    }
    for (size_t i = 0; i < count; i++)
        assert_int_not_equal(terms[i].total, 0);
    garden_close(&context);
}

static inline void add_rows(struct CMUnitTest *tests, const row *rows, size_t count) {
    for (size_t i = 0; i < count; i++)
        tests[i] = (struct CMUnitTest){.name = rows[i].name,
                                       .test_func = grows_as_its_row_says,
                                       .initial_state = (void *)&rows[i]};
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
