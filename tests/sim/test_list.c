// Under the sanitizers, a list that is freed twice or never fails these.
#include "tests/unit.h"

#include "sim/base/list.h"

typedef SC_LIST(int) numbers;

static void an_arena_frees_a_list_that_has_grown_and_moved(void **state) {
    sc_arena arena = {0};
    numbers first = {0};
    SC_PUSH(first, 0);
    SC_PUSH_IN(&arena, first, 1);
    numbers moved = first;
    for (int i = 2; i < 1000; i++)
        SC_PUSH(moved, i);
    assert_ptr_equal(*moved.owner, moved.items);
    assert_int_equal(moved.items[999], 999);
    sc_arena_free(&arena);
}

static void a_list_that_is_freed_early_leaves_its_arena_nothing_to_free(void **state) {
    sc_arena arena = {0};
    SC_AUTO numbers list = {0};
    SC_PUSH_IN(&arena, list, 1);
    void **place = list.owner;
    SC_LIST_FREE(list);
    assert_null(*place);
    sc_arena_free(&arena);
    SC_PUSH(list, 2);
    assert_int_equal(list.count, 1);
}

RUN_TESTS(cmocka_unit_test(an_arena_frees_a_list_that_has_grown_and_moved),
          cmocka_unit_test(a_list_that_is_freed_early_leaves_its_arena_nothing_to_free))
