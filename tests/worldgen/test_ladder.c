#include "tests/unit.h"
#include "worldgen/ladder/ladder.h"
#include "worldgen/ladder/requests.h"

#include <stdatomic.h>

static bool count_chunk(void *context, const sc_chunk *chunk, sc_error *error) {
    atomic_fetch_add((_Atomic int64_t *)context, 1);
    return true;
}

static sc_generator *flat_world(void) {
    sc_generator_options options = sc_default_generator_options();
    options.preset = "flat";
    return sc_generator_create(&options, &(sc_error){0});
}

static sc_ladder_counts run(const sc_generator *generator, sc_job job, sc_chunk_cache *cache) {
    _Atomic int64_t delivered = 0;
    sc_ladder_counts counts = {0};
    job.threads = 4;
    job.sink = count_chunk;
    job.context = &delivered;
    assert_true(sc_run_ladder(
        generator,
        &(sc_ladder_job){
            .job = job, .areas = &job.area, .area_count = 1, .counts = &counts, .cache = cache},
        &(sc_error){0}));
    assert_int_equal(delivered, sc_area_chunks(job.area));
    return counts;
}

static sc_ladder_counts run_square(int32_t side, sc_job job) {
    g_autoptr(sc_generator) generator = flat_world();
    job.area.max = (sc_chunk_pos){side - 1, side - 1};
    return run(generator, job, NULL);
}

static void each_step_of_each_chunk_runs_once(void **unused) {
    static const int32_t rings[SC_CHUNK_STEPS] = {0, 4, 3, 3, 3, 2, 1, 1, 0};
    for (sc_request_order order = 0; order < SC_REQUEST_ORDERS; order++) {
        for (int kind = SC_ORDER_PATCH; kind <= SC_ORDER_SHUFFLE; kind += order + 1) {
            sc_ladder_counts counts = run_square(
                8, (sc_job){.status = SC_STATUS_FULL, .request_order = order, .order.kind = kind});
            for (sc_chunk_step step = SC_STEP_BIOMES; step < SC_CHUNK_STEPS; step++) {
                assert_int_equal(sc_ladder_radius(SC_STEP_FINISHED, step), rings[step]);
                assert_int_equal(counts.steps_run[step],
                                 (8 + 2 * rings[step]) * (8 + 2 * rings[step]));
            }
        }
    }
}

// A holder that is freed too soon is made again, which would show only as lost time.
static void the_positional_order_decorates_no_chunk_twice(void **unused) {
    int64_t decorated[SC_REQUEST_ORDERS];
    for (sc_request_order order = 0; order < SC_REQUEST_ORDERS; order++) {
        sc_job job = {.status = SC_STATUS_FULL, .request_order = order};
        decorated[order] = run_square(40, job).steps_run[SC_STEP_DECORATED];
        assert_int_equal(decorated[order], decorated[0]);
    }
    assert_in_range(decorated[0], 44 * 44, 44 * 44 * 3 / 2);
}

static void a_lone_chunk_needs_124_turns_on_average(void **unused) {
    g_autoptr(sc_generator) generator = flat_world();
    int64_t decorated = 0;
    SC_EACH_CHUNK_AROUND (pos, (sc_chunk_pos){0}, 1) {
        sc_job job = {.area = {pos, pos}, .status = SC_STATUS_FULL};
        decorated += run(generator, job, NULL).steps_run[SC_STEP_DECORATED];
    }
    assert_int_equal((decorated + 4) / 9, 124);
}

static void a_sequential_order_decorates_only_the_area_for_features(void **unused) {
    sc_ladder_counts counts =
        run_square(5, (sc_job){.status = SC_STATUS_FEATURES, .order.kind = SC_ORDER_RASTER});
    assert_int_equal(counts.steps_run[SC_STEP_DECORATED], 5 * 5);
    assert_int_equal(counts.steps_run[SC_STEP_CARVERS], 7 * 7);
}

static void only_the_edge_of_the_work_is_held(void **unused) {
    assert_in_range(run_square(150, (sc_job){.status = SC_STATUS_CARVERS}).most_chunks_held, 1,
                    150 * 150 / 8);
    g_autoptr(sc_generator) generator = flat_world();
    sc_job strip = {
        .area.max = {199, 3}, .status = SC_STATUS_FEATURES, .order.kind = SC_ORDER_RASTER};
    assert_in_range(run(generator, strip, NULL).most_chunks_held, 1, 200 * 4 / 2);
}

static void a_cache_keeps_the_neighbours_between_jobs(void **unused) {
    g_autoptr(sc_generator) generator = flat_world();
    sc_chunk_cache *cache = sc_chunk_cache_create();
    sc_job job = sc_default_job();
    job.order.kind = SC_ORDER_PATCH;
    assert_int_equal(run(generator, job, cache).steps_run[SC_STEP_CARVERS], 7 * 7);
    job.area = sc_area_around((sc_chunk_pos){1, 0}, 0);
    assert_int_equal(run(generator, job, cache).steps_run[SC_STEP_CARVERS], 7);
    assert_int_equal(run(generator, job, cache).steps_run[SC_STEP_FINISHED], 0);
    sc_chunk_cache_free(cache);
}

static bool refuse(void *context, const sc_chunk *chunk, sc_error *error) {
    return sc_fail(error, "the disk is full");
}

static void a_failure_ends_the_workers_that_wait_for_their_turn(void **unused) {
    g_autoptr(sc_generator) generator = flat_world();
    sc_error error = {0};
    sc_job job = {.area.max = {15, 15},
                  .status = SC_STATUS_FULL,
                  .threads = 8,
                  .sink = refuse,
                  .order.kind = SC_ORDER_RASTER};
    assert_false(sc_generate(generator, &job, &error));
    assert_string_equal(error.message, "the disk is full");
}

RUN_TESTS(cmocka_unit_test(each_step_of_each_chunk_runs_once),
          cmocka_unit_test(the_positional_order_decorates_no_chunk_twice),
          cmocka_unit_test(a_lone_chunk_needs_124_turns_on_average),
          cmocka_unit_test(a_sequential_order_decorates_only_the_area_for_features),
          cmocka_unit_test(only_the_edge_of_the_work_is_held),
          cmocka_unit_test(a_cache_keeps_the_neighbours_between_jobs),
          cmocka_unit_test(a_failure_ends_the_workers_that_wait_for_their_turn))
