#include "tests/worldgen/density_world.h"

#define GRADIENT(axis, tiling, from, to)                                                           \
    "{'type':'gradient','axis':'" axis "','tiling':'" tiling "','from_coordinate':" #from          \
    ",'to_coordinate':" #to ",'from_value':" #from ",'to_value':" #to "}"
#define X GRADIENT("x", "clamp_to_edge", -128, 128)
#define Y GRADIENT("y", "clamp_to_edge", -128, 128)
#define OF(type, input) "{'type':'" type "','input':" input "}"
#define PAIR(type, left, right) "{'type':'" type "','left':" left ",'right':" right "}"
#define POWER(base, exponent) "{'type':'pow','base':" base ",'exponent':" exponent "}"
#define LERP(alpha, first, second)                                                                 \
    "{'type':'lerp','alpha':" alpha ",'first':" first ",'second':" second "}"
#define DISTANCE(metric) "{'type':'distance_to_point','point':[0,0,-7],'metric':'" metric "'}"
#define CELLS(xz, y, input)                                                                        \
    "{'type':'interpolated','cell_size_xz':" #xz ",'cell_size_y':" #y ",'input':" input "}"
#define NOISE "{'type':'noise','noise':'simctl:rough','xz_scale':9.1,'y_scale':7.3}"
#define BLENDED                                                                                    \
    "{'type':'old_blended_noise','xz_scale':0.25,'y_scale':0.125,'xz_factor':80,'y_factor':160,'"  \
    "smear_scale_multiplier':8}"

typedef struct {
    const char *json;
    float value; // At (3, -4, 5).
} expected_value;

static void assert_values(sc_generator *generator, const expected_value *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        double value = value_at(generator, cases[i].json, (sc_pos){3, -4, 5});
        if (value != cases[i].value && !(isnan(value) && isnan(cases[i].value)))
            fail_msg("%s is %a, not %a", cases[i].json, value, cases[i].value);
    }
}

static void arithmetic_rounds_each_step_to_a_float(void **state) {
    static const expected_value cases[] = {
        {"{'type':'constant','value':0.1}", 0.1F},
        {PAIR("sub", PAIR("add", X, "1e8"), "1e8"), 0},
        {PAIR("sub", X, Y), 7},
        {PAIR("div", "5", X), 5.0F / 3},
        {PAIR("div", PAIR("add", X, "2"), "3"), 5 * (1.0F / 3)},
        {OF("negate", Y), 4},
        {OF("reciprocal", X), 1.0F / 3},
        {OF("cache", Y), -4},
        {OF("sign", Y), -1},
        {OF("sign", "0"), 0},
        {OF("sqrt", X), 1.7320508F},
        {OF("sqrt", Y), NAN},
        {OF("log", X), 1.0986123F},
        {OF("log", "0"), -INFINITY},
        {POWER(Y, "-2"), 0.0625F},
        {POWER(Y, "5"), -1024},
        {POWER(Y, "1.5"), NAN},
        {POWER(X, "1.5"), 5.196152F},
        {POWER("2", Y), 0.0625F},
        {POWER("0", "0"), 1},
        {OF("floor", "-2.5"), -3},
        {OF("round", "-2.5"), -2},
        {OF("ceil", "2.25"), 3},
        {OF("truncate", "-2.75"), -2},
        {"{'type':'floor','input':" Y ",'multiple':" X "}", -6},
        {"{'type':'ceil','input':2.5,'multiple':0}", 2.5F},
        {LERP("0.25", X, Y), 1.25F},
        {LERP("1", "1e8", X), 3},
        {LERP("0", X, OF("sqrt", Y)), 3},
    };
    assert_values(*state, cases, G_N_ELEMENTS(cases));
}

static void each_function_of_position_gives_its_value(void **state) {
    static const expected_value cases[] = {
        {GRADIENT("z", "clamp_to_edge", 0, 4), 4},
        {GRADIENT("z", "clamp_to_edge", 8, 0), 5},
        {GRADIENT("y", "repeat", 0, 3), 2},
        {GRADIENT("z", "mirrored_repeat", 0, 4), 3},
        {GRADIENT("y", "mirrored_repeat", 0, 3), 2},
        {DISTANCE("euclidean"), 13},
        {DISTANCE("euclidean_squared"), 169},
        {DISTANCE("manhattan"), 19},
        {DISTANCE("chebyshev"), 12},
        {"{'type':'slice','axis':'x','coordinate':10,'input':" PAIR("add", X, Y) "}", 6},
        {"{'type':'slice','axis':'y','coordinate':10,'input':" PAIR("add", X, Y) "}", 13},
        {CELLS(4, 8, OF("square", X)), 12},
        {CELLS(3, 8, OF("square", X)), 9},
        {CELLS(4, 8, OF("square", Y)), 32},
        {CELLS(2, 1, CELLS(8, 1, OF("square", X))), 24},
        {"{'type':'end_outer_islands'}", (-100 - 8) / 128.0F},
    };
    assert_values(*state, cases, G_N_ELEMENTS(cases));
}

static void every_instruction_set_gives_the_same_noise_for_any_count(void **state) {
    sc_generator *generator = *state;
    const sc_density *node = compile(generator, PAIR("add", NOISE, BLENDED));
    sc_batch *scalar = sc_batch_create(&generator->graph, SC_SIMD_SCALAR);
    for (sc_simd simd = SC_SIMD_SCALAR; simd < SC_SIMD_COUNT && sc_simd_available(simd); simd++) {
        sc_batch *batch = sc_batch_create(&generator->graph, simd);
        for (int32_t count = 1; count <= SC_LANES; count += 7) {
            sc_batch_start(batch, NULL);
            for (int32_t i = 0; i < count; i++)
                sc_batch_add(batch, (sc_pos){i * i * count * 100, i - 9, -i * 13});
            const double *values = sc_batch_values(batch, node);
            for (size_t i = 0; i < (size_t)count; i++) {
                assert_true(values[i] == (float)values[i] && values[i] != 0);
                assert_true(values[i] ==
                            sc_batch_one(scalar, NULL, node, sc_batch_point(batch, i)));
            }
        }
        sc_batch_free(batch);
    }
    sc_batch_free(scalar);
}

// Returns how many blocks of the selected cell have another value when they are asked for alone.
static int compare_cell(sc_noise_cells *cells, sc_batch *anywhere, const sc_density *node) {
    sc_bounds bounds = sc_noise_cells_bounds(cells, node);
    int differing = 0;
    for (int32_t slice = 0; slice < sc_noise_cells_slice_count(cells); slice++) {
        sc_batch *batch = sc_noise_cells_slice(cells, slice, SC_X_THEN_Y);
        const double *values = sc_batch_values(batch, node);
        sc_batch_start(anywhere, NULL);
        anywhere->points = batch->points;
        anywhere->volume_min_y = batch->volume_min_y;
        assert_memory_equal(sc_batch_values(anywhere, node), values, SC_LANES * sizeof *values);
        for (size_t i = 0; i < SC_LANES; i++) {
            assert_true(sc_is_bounded(bounds) && bounds.low <= values[i] &&
                        values[i] <= bounds.high);
            differing += values[i] != sc_batch_one(anywhere, NULL, node, sc_batch_point(batch, i));
        }
    }
    return differing;
}

static void cells_of_the_chunk_and_of_any_size_fill_a_volume_alike(void **state) {
    static const struct {
        const char *json;
        int32_t width, height;
    } cases[] = {{CELLS(4, 8, NOISE), 4, 8},
                 {CELLS(8, 4, NOISE), 8, 4},
                 {CELLS(16, 4, NOISE), 16, 4},
                 {CELLS(4, 12, NOISE), 4, 12}};
    sc_generator *generator = *state;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const sc_density *node = compile(generator, cases[i].json);
        sc_cell_shape shape = {-48, 96, cases[i].width, cases[i].height};
        sc_noise_cells *cells = sc_noise_cells_create(&generator->graph, sc_simd_widest(), shape);
        sc_batch *anywhere = sc_batch_create(&generator->graph, SC_SIMD_SCALAR);
        sc_noise_cells_start_chunk(cells, (sc_chunk_pos){-3, 2});
        sc_noise_cells_select(cells, (sc_pos){-48, -24, 32});
        assert_true(compare_cell(cells, anywhere, node) > 0);
        sc_batch_free(anywhere);
        sc_noise_cells_free(cells);
    }
}

static void bounds_skip_noise_and_change_no_value(void **state) {
    static const char *const cases[] = {
        LERP("{'type':'clamp','min':0,'max':1,'input':" PAIR("div", Y, "7") "}", BLENDED, NOISE),
        PAIR("min", BLENDED, LERP("0.3", PAIR("mul", Y, "0.3"), NOISE)),
        PAIR("max", BLENDED, OF("cube", PAIR("sub", PAIR("mul", Y, "0.1"), NOISE))),
    };
    sc_generator *generator = *state;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const sc_density *node = compile(generator, cases[i]), *noise = compile(generator, NOISE);
        assert_in_range(compare_with_and_without_bounds(&generator->graph, node, noise), 1, 59);
    }
}

static double sample(const char *game, const sc_noise_parameters *shape) {
    sc_arena arena = {0};
    sc_random random = sc_random_seeded(SC_RANDOM_XOROSHIRO, 3);
    sc_normal_noise noise = sc_normal_noise_for(sc_game_named(game, &(sc_error){0}), &arena,
                                                &random, shape, SC_OCTAVES_BY_NAME);
    double value = sc_noise_at(sc_noise_kernel_for(SC_SIMD_SCALAR), &noise, 5, 6, 7);
    sc_arena_free(&arena);
    return value;
}

static void the_descriptions_of_a_noise_differ_only_in_scale(void **unused) {
    sc_noise_parameters shape = {-4, 3, .amplitudes = {1, 0, 2}};
    double older = sample("26.2", &shape);
    assert_true(fabs(older) > 0.01 && fabs(sample("26.3", &shape) - older) < 1e-6);
    shape.base_amplitude = 2;
    double normalized = sample("26.3", &shape);
    // Three octaves that are normalized have 4, 2 and 1 sevenths of the base amplitude.
    shape.normalization = SC_NORMALIZE_NOT;
    assert_true(fabs(sample("26.3", &shape) * 4 / 7 - normalized) < 1e-6);
    shape.normalization = SC_NORMALIZE_LEGACY;
    shape.base_amplitude = 1;
    assert_true(fabs(sample("26.3", &shape) - older) < 1e-6);
}

#define IN_A_WORLD(test)                                                                           \
    cmocka_unit_test_prestate_setup_teardown(test, open_world, close_world, "26.3")

RUN_TESTS(IN_A_WORLD(arithmetic_rounds_each_step_to_a_float),
          IN_A_WORLD(each_function_of_position_gives_its_value),
          IN_A_WORLD(every_instruction_set_gives_the_same_noise_for_any_count),
          IN_A_WORLD(cells_of_the_chunk_and_of_any_size_fill_a_volume_alike),
          IN_A_WORLD(bounds_skip_noise_and_change_no_value),
          cmocka_unit_test(the_descriptions_of_a_noise_differ_only_in_scale))
