#include "tests/worldgen/density_world.h"

// Its value is y, for y from -100 to 100. Single quotes stand for double ones.
#define Y "{'type':'y_clamped_gradient','from_y':-128,'to_y':128,'from_value':-128,'to_value':128}"
#define OF_Y(type) "{'type':'" type "','argument':" Y "}"
#define WITH_Y(type, other) "{'type':'" type "','argument1':" Y ",'argument2':" other "}"
#define ROUGH(type) "{'type':'" type "','argument':'simctl:rough'}"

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

#define WEIRD(input, mapper)                                                                       \
    "{'type':'weird_scaled_sampler','noise':'simctl:rough','input':" input                         \
    ",'rarity_value_mapper':'" mapper "'}"

static void the_weird_sampler_stretches_its_noise(void **state) {
    static const struct {
        const char *json;
        double size;
    } cases[] = {{WEIRD("-0.6", "type_1"), 0.75},
                 {WEIRD("0", "type_1"), 1.5},
                 {WEIRD("-0.8", "type_2"), 0.5},
                 {WEIRD("0.75", "type_2"), 3}};
    sc_generator *generator = *state;
    const sc_normal_noise *rough =
        sc_noise_named(&generator->noises, "simctl:rough", &(sc_error){0});
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        double size = cases[i].size;
        double sampled = sc_noise_at(sc_noise_kernel_for(SC_SIMD_SCALAR), rough, 10 / size,
                                     20 / size, -28 / size);
        assert_true(value_at(generator, cases[i].json, (sc_pos){10, 20, -28}) ==
                    size * fabs(sampled));
    }
}

RUN_TESTS(cmocka_unit_test_prestate_setup_teardown(the_weird_sampler_stretches_its_noise,
                                                   open_world, close_world, "26.1"),
          cmocka_unit_test_setup_teardown(bounds_skip_noise_and_change_no_value, open_world,
                                          close_world),
          cmocka_unit_test_setup_teardown(each_arithmetic_type_gives_its_value, open_world,
                                          close_world),
          cmocka_unit_test_setup_teardown(each_noise_type_samples_the_right_point, open_world,
                                          close_world),
          cmocka_unit_test_setup_teardown(the_end_is_void_where_the_distance_overflows, open_world,
                                          close_world))
