// Java's arithmetic, seeds and random generators.
#include "sim/base/random.h"
#include "sim/base/rounded_sine.h"
#include "tests/unit.h"

static void casts_saturate_as_javas_do(void **unused) {
    assert_int_equal(sc_to_int(NAN), 0);
    assert_int_equal(sc_to_int(1e300), INT32_MAX);
    assert_int_equal(sc_to_int(-INFINITY), INT32_MIN);
    assert_int_equal(sc_to_long(1e19), INT64_MAX);
    assert_int_equal(sc_floor(-0.5), -1);
    assert_int_equal(sc_floor_div(-1, 16), -1);
    assert_int_equal(sc_floor_mod(-1, 16), 15);
    assert_int_equal(sc_wrap_add32(INT32_MAX, 1), INT32_MIN);
}

static void min_and_max_keep_nan_and_the_sign_of_zero(void **unused) {
    assert_true(isnan(sc_min(NAN, 1)) && isnan(sc_min(1, NAN)) && isnan(sc_max(1, NAN)));
    assert_true(signbit(sc_min(0.0, -0.0)) && !signbit(sc_max(-0.0, 0.0)));
}

static void seeds_are_numbers_or_hashed_text(void **unused) {
    assert_int_equal(sc_parse_seed("-9223372036854775808"), INT64_MIN);
    assert_int_equal(sc_parse_seed("hello"), 99162322);
    assert_int_equal(sc_parse_seed("9223372036854775808"), sc_string_hash("9223372036854775808"));
    // Java hashes the two UTF-16 units of U+1F600.
    assert_int_equal(sc_string_hash("\xF0\x9F\x98\x80"), 0xD83D * 31 + 0xDE00);
}

static void the_generators_start_as_the_games_do(void **unused) {
    sc_random legacy = sc_random_seeded(SC_RANDOM_LEGACY, 0),
              xoroshiro = sc_random_seeded(SC_RANDOM_XOROSHIRO, 0);
    assert_int_equal(sc_random_int(&legacy), -1155484576);
    assert_int_equal(sc_random_int(&xoroshiro), -160476802);
}

static void the_strict_logarithm_is_within_one_step_of_libms(void **unused) {
    sc_random random = sc_random_seeded(SC_RANDOM_XOROSHIRO, 1);
    assert_true(sc_strict_log(1) == 0);
    for (int i = 0; i < 100000; i++) {
        double value = ldexp(sc_random_double(&random) + 0x1p-60, -(i % 40)), near = log(value),
               strict = sc_strict_log(value);
        assert_true(strict == near || strict == nextafter(near, strict));
    }
}

static void assert_nearest(double value, long double exact) {
    // The slack is for the reference, which has only 11 bits more.
    assert_true(fabsl(value - exact) <= 1.002L * fabsl(nexttoward(value, exact) - exact));
}

static void a_heading_has_the_nearest_sine_and_cosine(void **unused) {
    sc_random random = sc_random_seeded(SC_RANDOM_XOROSHIRO, 1);
    for (int i = 0; i < 5000; i++) {
        double angle = (sc_random_double(&random) - 0.5) * 8 * M_PI;
        sc_sin_cos heading = sc_rounded_sin_cos(angle);
        assert_nearest(heading.sine, sinl(angle));
        assert_nearest(heading.cosine, cosl(angle));
    }
}

RUN_TESTS(cmocka_unit_test(a_heading_has_the_nearest_sine_and_cosine),
          cmocka_unit_test(casts_saturate_as_javas_do),
          cmocka_unit_test(min_and_max_keep_nan_and_the_sign_of_zero),
          cmocka_unit_test(seeds_are_numbers_or_hashed_text),
          cmocka_unit_test(the_generators_start_as_the_games_do),
          cmocka_unit_test(the_strict_logarithm_is_within_one_step_of_libms))
