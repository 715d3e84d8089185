// Unverified: no capture of the game checks bundles. They rest on this project's tests.
#include "sim/item/bundle.h"

#include "sim/base/java.h"

// A bundle holds a weight of 1. This allows for the rounding of sums of such fractions as 1/3.
#define ROUNDING 1e-9

// Bundles that are nested more deeply than this could not all fit.
enum { MAX_NESTING = 16 };

static double weight_within(sc_component_pool *pool, sc_stack bundle, int depth, sc_error *error);

static double weight_of_one(sc_component_pool *pool, sc_stack stack, int depth, sc_error *error) {
    if (sc_is_bundle(pool, stack))
        return 1.0 / 16 + (depth < MAX_NESTING ? weight_within(pool, stack, depth + 1, error) : 1);
    return sc_nbt_children(sc_component(pool, stack, "bees")) ? 1 : 1.0 / sc_max_stack_size(stack);
}

static double weight_within(sc_component_pool *pool, sc_stack bundle, int depth, sc_error *error) {
    double weight = 0;
    SC_NBT_EACH (tag, sc_component(pool, bundle, "bundle_contents")) {
        sc_stack stack = sc_stack_from_nbt(pool, tag, error);
        if (stack.count)
            weight += weight_of_one(pool, stack, depth, error) * stack.count;
    }
    return weight;
}

int sc_bundle_room(sc_component_pool *pool, sc_stack bundle, sc_stack stack, sc_error *error) {
    double room = 1 + ROUNDING - weight_within(pool, bundle, 0, error);
    return MAX(sc_to_int(room / weight_of_one(pool, stack, 0, error)), 0);
}

sc_stack sc_bundle_with(sc_component_pool *pool, sc_stack bundle, sc_stack stack, sc_error *error) {
    sc_arena arena = {0};
    sc_nbt *contents = sc_nbt_new(&arena, SC_NBT_LIST);
    SC_NBT_EACH (tag, sc_component(pool, bundle, "bundle_contents")) {
        sc_stack held = sc_stack_from_nbt(pool, tag, error);
        if (sc_same_item_and_components(held, stack) &&
            held.count + stack.count <= sc_max_stack_size(stack))
            stack.count += held.count;
        else if (held.count)
            sc_nbt_append(contents, sc_stack_to_nbt(pool, held, &arena));
    }
    sc_nbt_prepend(contents, sc_stack_to_nbt(pool, stack, &arena));
    bundle = sc_with_component(pool, bundle, "bundle_contents", contents);
    sc_arena_free(&arena);
    return bundle;
}

sc_stack sc_bundle_take(sc_component_pool *pool, sc_stack *bundle, sc_error *error) {
    const sc_nbt *contents = sc_component(pool, *bundle, "bundle_contents");
    if (!sc_nbt_children(contents))
        return (sc_stack){0};
    sc_stack taken = sc_stack_from_nbt(pool, contents->first, error);
    sc_arena arena = {0};
    sc_nbt *rest = sc_nbt_copy(&arena, contents);
    sc_nbt_remove(rest, rest->first);
    *bundle = sc_with_component(pool, *bundle, "bundle_contents", rest);
    sc_arena_free(&arena);
    return taken;
}
