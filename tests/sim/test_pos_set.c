// The order of a position set, against a JDK's. SetOrder.java makes the same calls.
#include "sim/base/pos_set.h"
#include "sim/base/random.h"
#include "tests/unit.h"

static const struct {
    int32_t spacing;
    uint64_t hashed, linked;
} from_the_jdk[] = {
    {1, 0xF9F6E82E426A7A9D, 0x9586082B235D85DA},
    {8, 0x0ECC0AF37EC13284, 0xFDD18A8B45A2C780},
    {64, 0x83E377FBC8EA2C66, 0x402D9D8C57CCD4B0},
    {256, 0x38FBB76637180B27, 0x91694C6B71819430},
};

static uint64_t fold(uint64_t sum, sc_pos pos) {
    return sum * 1000003 + (uint64_t)(int64_t)((pos.y + pos.z * 31) * 31 + pos.x);
}

static uint64_t run(sc_set_order order, int64_t seed, int32_t spacing, int *trees) {
    sc_random random = sc_random_seeded(SC_RANDOM_LEGACY, seed);
    g_auto(sc_pos_set) set = {.order = order};
    uint64_t sum = 0;
    for (int steps = sc_random_below(&random, 600); steps > 0; steps--) {
        if (sc_random_below(&random, 3) == 0 && set.count) {
            sum = fold(sum, sc_pos_set_take(&set));
            continue;
        }
        int32_t x = (sc_random_below(&random, 200) - 100) * spacing;
        sc_pos pos = {x, sc_random_below(&random, 2) * 4096, 3};
        sc_pos_set_add(&set, pos);
        assert_true(sc_pos_set_contains(&set, pos));
        assert_false(sc_pos_set_contains(&set, sc_above(pos)));
        *trees += set.nodes[set.node_end - 1].is_in_tree;
    }
    SC_AUTO sc_positions rest = sc_pos_set_list(&set);
    for (uint32_t i = 0; i < set.count; i++)
        sum = fold(sum, rest.items[i]);
    return sum;
}

static void both_orders_are_the_jdks(void **state) {
    int trees = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(from_the_jdk); i++) {
        uint64_t hashed = 0, linked = 0;
        for (int seed = 0; seed < 200; seed++) {
            hashed += run(SC_SET_ORDER_JAVA, seed, from_the_jdk[i].spacing, &trees);
            linked += run(SC_SET_ORDER_INSERTION, seed, from_the_jdk[i].spacing, &trees);
        }
        assert_int_equal(hashed, from_the_jdk[i].hashed);
        assert_int_equal(linked, from_the_jdk[i].linked);
    }
    assert_true(trees > 10000);
}

RUN_TESTS(cmocka_unit_test(both_orders_are_the_jdks))
