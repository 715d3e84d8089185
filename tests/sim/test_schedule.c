// Tests of scheduled ticks: their order, that a position and type wait only once, and the limit for
// one game tick.
#include "sim/level/scheduled_ticks.h"
#include "tests/unit.h"

static void ignore(void *context, void *owner) {
}

static void ticks_run_by_trigger_then_priority_then_order(void **unused) {
    sc_schedule schedule = {0};
    sc_tick_queue queue = {.is_running = true};
    static const int32_t triggers[] = {5, 5, 4, 5, 6}, priorities[] = {0, -1, 3, 0, -3},
                         expected[] = {2, 1, 0, 3};
    for (int i = 0; i < 5; i++)
        assert_true(sc_schedule_add(
            &schedule, &queue,
            (sc_tick){
                .trigger = triggers[i], .order = i, .pos = {i, 0, 0}, .priority = priorities[i]}));
    sc_schedule_collect(&schedule, 5, ignore, NULL);
    assert_int_equal(schedule.due.count, 4);
    for (int i = 0; i < 4; i++)
        assert_int_equal(schedule.due.items[i].pos.x, expected[i]);
    sc_tick_queue_clear(&queue);
    sc_schedule_clear(&schedule);
}

static void a_position_and_type_wait_only_once(void **unused) {
    sc_schedule schedule = {0};
    sc_tick_queue queue = {.is_running = true};
    assert_true(sc_schedule_add(&schedule, &queue, (sc_tick){.trigger = 9, .type = 1}));
    assert_false(sc_schedule_add(&schedule, &queue, (sc_tick){.trigger = 2, .type = 1}));
    assert_true(sc_schedule_add(&schedule, &queue, (sc_tick){.trigger = 2, .type = 2}));
    sc_schedule_collect(&schedule, 2, ignore, NULL);
    assert_int_equal(schedule.due.count, 1);
    assert_true(sc_schedule_add(&schedule, &queue, (sc_tick){.trigger = 3, .type = 2}));
    sc_tick_queue_clear(&queue);
    sc_schedule_clear(&schedule);
}

static void ticks_past_the_cap_are_put_off_and_not_lost(void **unused) {
    enum { EXTRA = 100 };
    sc_schedule schedule = {0};
    sc_tick_queue queue = {.is_running = true};
    for (int i = 0; i < SC_MAX_TICKS_PER_GAME_TICK + EXTRA; i++)
        sc_schedule_add(&schedule, &queue,
                        (sc_tick){.trigger = 1, .order = i, .pos = {i & 15, i >> 8, i >> 4 & 15}});
    sc_schedule_collect(&schedule, 1, ignore, NULL);
    assert_int_equal(schedule.due.count, 65536);
    sc_schedule_collect(&schedule, 2, ignore, NULL);
    assert_int_equal(schedule.due.count, EXTRA);
    assert_int_equal(schedule.due.items[0].order, 65536);
    sc_tick_queue_clear(&queue);
    sc_schedule_clear(&schedule);
}

RUN_TESTS(cmocka_unit_test(ticks_run_by_trigger_then_priority_then_order),
          cmocka_unit_test(a_position_and_type_wait_only_once),
          cmocka_unit_test(ticks_past_the_cap_are_put_off_and_not_lost))
