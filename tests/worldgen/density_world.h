// A world of the built-in pack, in which tests compile and evaluate density functions.
#pragma once

#include "tests/unit.h"
#include "worldgen/density/bounds.h"
#include "worldgen/ladder/generator.h"

// The state starts as the name of a version, or NULL, and becomes its generator.
static inline int open_world(void **state) {
    sc_generator_options options = sc_default_generator_options();
    options.game = *state;
    *state = sc_generator_create(&options, &(sc_error){0});
    return *state == NULL;
}

static inline int close_world(void **state) {
    sc_generator_free(*state);
    return 0;
}

// Single quotes in the text stand for double ones.
static inline const sc_density *compile(sc_generator *generator, const char *text) {
    sc_error error = {0};
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    g_autoptr(cJSON) json = sc_json_parse(quoted, strlen(quoted), "test", 1, &error);
    sc_doc doc = {"test", json, &error, generator->game};
    const sc_density *node = sc_doc_density(&generator->graph, &doc, json);
    g_hash_table_remove_all(generator->graph.compiled);
    assert_string_equal(error.message, "");
    return node;
}

// The same on every instruction set.
static inline double value_at(sc_generator *generator, const char *text, sc_pos pos) {
    const sc_density *node = compile(generator, text);
    double values[SC_SIMD_COUNT] = {0};
    for (sc_simd simd = SC_SIMD_SCALAR; simd < SC_SIMD_COUNT && sc_simd_available(simd); simd++) {
        sc_batch *batch = sc_batch_create(&generator->graph, simd);
        values[simd] = sc_batch_one(batch, NULL, node, pos);
        assert_memory_equal(&values[simd], &values[SC_SIMD_SCALAR], sizeof(double));
        sc_batch_free(batch);
    }
    return values[SC_SIMD_SCALAR];
}

static inline void load_layer(sc_batch *batch, sc_batch *columns, int32_t y) {
    sc_batch_start(batch, NULL);
    batch->columns = columns;
    for (int i = 0; i < SC_LANES; i++)
        batch->column_of[sc_batch_add(batch, (sc_pos){i % 32 * 5, y + i / 32, 3})] =
            (uint8_t)(i % 32);
}

// Returns in how many layers `skipped` was not computed.
static inline int compare_with_and_without_bounds(const sc_density_graph *graph,
                                                  const sc_density *node,
                                                  const sc_density *skipped) {
    sc_batch *columns = sc_batch_create(graph, sc_simd_widest()),
             *plain = sc_batch_create(graph, sc_simd_widest()),
             *pruned = sc_batch_create(graph, sc_simd_widest());
    sc_batch_start(columns, NULL);
    for (int i = 0; i < 32; i++)
        sc_batch_add(columns, (sc_pos){i * 5, 0, 3});
    int skips = 0;
    for (int32_t y = -60; y < 60; y += 2) {
        load_layer(plain, columns, y);
        load_layer(pruned, columns, y);
        pruned->is_pruned = true;
        const double *values = sc_batch_values(plain, node);
        sc_bounds bounds = sc_batch_bounds(pruned, node),
                  actual = sc_bounds_of_values(values, SC_LANES);
        assert_true(sc_is_bounded(bounds) && bounds.low <= actual.low &&
                    actual.high <= bounds.high);
        assert_memory_equal(sc_batch_values(pruned, node), values, SC_LANES * sizeof *values);
        skips += pruned->progress[skipped->index].epoch != pruned->epoch;
    }
    sc_batch_free(columns);
    sc_batch_free(plain);
    sc_batch_free(pruned);
    return skips;
}
