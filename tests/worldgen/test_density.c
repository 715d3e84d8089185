#include "tests/unit.h"
#include "worldgen/density/bounds.h"
#include "worldgen/ladder/generator.h"

// Its value is y, for y from -100 to 100. Single quotes stand for double ones.
#define Y "{'type':'y_clamped_gradient','from_y':-128,'to_y':128,'from_value':-128,'to_value':128}"
#define OF_Y(type) "{'type':'" type "','argument':" Y "}"
#define WITH_Y(type, other) "{'type':'" type "','argument1':" Y ",'argument2':" other "}"
#define ROUGH(type) "{'type':'" type "','argument':'simctl:rough'}"

static int open_world(void **state) {
    sc_generator_options options = sc_default_generator_options();
    *state = sc_generator_create(&options, &(sc_error){0});
    return *state == NULL;
}

static int close_world(void **state) {
    sc_generator_free(*state);
    return 0;
}

static const sc_density *compile(sc_generator *generator, const char *text) {
    sc_error error = {0};
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    g_autoptr(cJSON) json = sc_json_parse(quoted, strlen(quoted), "test", 1, &error);
    const sc_density *node = sc_doc_density(&generator->graph, &SC_DOC("test", json, &error), json);
    g_hash_table_remove_all(generator->graph.compiled);
    assert_string_equal(error.message, "");
    return node;
}

// The same on every instruction set.
static double value_at(sc_generator *generator, const char *text, sc_pos pos) {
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

static void each_arithmetic_type_gives_its_value(void **state) {
    static const struct {
        const char *json;
        double at_minus_four;
    } cases[] = {
        {Y, -4},
        {OF_Y("abs"), 4},
        {OF_Y("square"), 16},
        {OF_Y("cube"), -64},
        {OF_Y("half_negative"), -2},
        {OF_Y("quarter_negative"), -1},
        {OF_Y("invert"), -0.25},
        {OF_Y("squeeze"), -0.5 + 1.0 / 24},
        {OF_Y("cache_once"), -4},
        {OF_Y("cache_all_in_cell"), -4},
        {"{\"type\":\"cache_2d\",\"argument\":3}", 3},
        {OF_Y("flat_cache"), -4},
        {OF_Y("interpolated"), -4},
        {OF_Y("blend_density"), -4},
        {WITH_Y("add", "1"), -3},
        {WITH_Y("mul", Y), 16},
        {WITH_Y("min", "-5"), -5},
        {WITH_Y("max", "-5"), -4},
        {"{'type':'constant','argument':2.5}", 2.5},
        {"{'type':'blend_alpha'}", 1},
        {"{'type':'blend_offset'}", 0},
        {"{'type':'beardifier'}", 0},
        {"{'type':'clamp','input':" Y ",'min':-1,'max':1}", -1},
        {"{'type':'range_choice','input':" Y
         ",'min_inclusive':-4,'max_exclusive':0,'when_in_range':7,'when_out_of_range':8}",
         7},
        {"{'type':'interval_select','input':" Y ",'thresholds':[-4,0],'functions':[1,2,3]}", 2},
        {"{'type':'find_top_surface','density':" WITH_Y(
             "mul", "-1") ",'upper_bound':40,'lower_bound':-64,'cell_height':8}",
         -8},
        {"{'type':'spline','spline':{'coordinate':" Y
         ",'points':[{'location':-8,'value':0,'derivative':1},{'location':0,'value':4,'derivative':"
         "0}]}}",
         3},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        if (value_at(*state, cases[i].json, (sc_pos){3, -4, 5}) != cases[i].at_minus_four)
            fail_msg("%s", cases[i].json);
}

static void each_noise_type_samples_the_right_point(void **state) {
    sc_generator *generator = *state;
    const sc_normal_noise *rough =
        sc_noise_named(&generator->noises, "simctl:rough", &(sc_error){0});
    const sc_noise_kernel *kernel = sc_noise_kernel_for(SC_SIMD_SCALAR);
    sc_pos pos = {12, 20, -28};
    assert_true(value_at(generator, ROUGH("shift"), pos) ==
                4 * sc_noise_at(kernel, rough, 3, 5, -7));
    assert_true(value_at(generator, ROUGH("shift_a"), pos) ==
                4 * sc_noise_at(kernel, rough, 3, 0, -7));
    assert_true(value_at(generator, ROUGH("shift_b"), pos) ==
                4 * sc_noise_at(kernel, rough, -7, 3, 0));
    assert_true(value_at(generator,
                         "{'type':'noise','noise':'simctl:rough','xz_scale':2,'y_scale':3}",
                         pos) == sc_noise_at(kernel, rough, 24, 60, -56));
    assert_true(value_at(generator,
                         "{'type':'shifted_noise','noise':'simctl:rough','xz_scale':1,'y_scale':0,'"
                         "shift_x':1,'shift_y':2,'shift_z':3}",
                         pos) == sc_noise_at(kernel, rough, 13, 2, -25));
}

static void the_end_is_void_where_the_distance_overflows(void **state) {
    assert_true(value_at(*state, "{'type':'end_islands'}", (sc_pos){0, 0, 0}) == (80 - 8) / 128.0);
    assert_true(isnan(value_at(*state, "{'type':'end_islands'}", (sc_pos){8 * 50000, 0, 0})));
}

#define NOISE "{'type':'noise','noise':'simctl:rough','xz_scale':9,'y_scale':7}"
#define BLENDED                                                                                    \
    "{'type':'old_blended_noise','xz_scale':0.25,'y_scale':0.125,'xz_factor':80,'y_factor':160,'"  \
    "smear_scale_multiplier':8}"
#define SLOPE(noise) "{'type':'add','argument1':" WITH_Y("mul", "0.125") ",'argument2':" noise "}"

static void load_layer(sc_batch *batch, sc_batch *columns, int32_t y) {
    sc_batch_start(batch, NULL);
    batch->columns = columns;
    for (int i = 0; i < SC_LANES; i++)
        batch->column_of[sc_batch_add(batch, (sc_pos){i % 32 * 5, y + i / 32, 3})] =
            (uint8_t)(i % 32);
}

// Returns in how many layers `skipped` was not computed.
static int compare_with_and_without_bounds(const sc_density_graph *graph, const sc_density *node,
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

static void bounds_skip_noise_and_change_no_value(void **state) {
    static const char *const cases[] = {
        "{'type':'clamp','input':" SLOPE(NOISE) ",'min':-1,'max':1}",
        "{'type':'clamp','input':{'type':'cube','argument':" SLOPE(NOISE) "},'min':0,'max':2}",
        "{'type':'clamp','input':{'type':'square','argument':" SLOPE(NOISE) "},'min':1,'max':2}",
        "{'type':'range_choice','input':" SLOPE(
            NOISE) ",'min_inclusive':-3,'max_exclusive':3,'when_in_range':" BLENDED
                   ",'when_out_of_range':8}",
        "{'type':'min','argument1':" BLENDED ",'argument2':" SLOPE(NOISE) "}",
        "{'type':'max','argument1':" BLENDED ",'argument2':" SLOPE(NOISE) "}",
    };
    sc_generator *generator = *state;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const sc_density *node = compile(generator, cases[i]), *noise = compile(generator, NOISE);
        assert_in_range(compare_with_and_without_bounds(&generator->graph, node, noise), 1, 59);
    }
}

RUN_TESTS(cmocka_unit_test_setup_teardown(bounds_skip_noise_and_change_no_value, open_world,
                                          close_world),
          cmocka_unit_test_setup_teardown(each_arithmetic_type_gives_its_value, open_world,
                                          close_world),
          cmocka_unit_test_setup_teardown(each_noise_type_samples_the_right_point, open_world,
                                          close_world),
          cmocka_unit_test_setup_teardown(the_end_is_void_where_the_distance_overflows, open_world,
                                          close_world))
