// Spreading a table's loot over a container's slots. The empty slots are shuffled, stacks are split
// while there are slots to spare, and then the stacks are shuffled too.
#include "sim/loot/context.h"

// Draws from `low` to `high`, but draws nothing where there is no choice (Mth.nextInt).
static int32_t draw_up_to(sc_random *random, int32_t low, int32_t high) {
    return low >= high ? low : sc_random_inclusive(random, low, high);
}

// Fills `order` with the numbers below `count`, shuffled as the game shuffles a list.
static void shuffle(sc_random *random, size_t *order, size_t count) {
    for (size_t i = 0; i < count; i++)
        order[i] = i;
    for (size_t left = count; left > 1; left--) {
        size_t *other = &order[sc_random_below(random, (int32_t)left)], last = order[left - 1];
        order[left - 1] = *other;
        *other = last;
    }
}

// A part that has more than one item has an even chance of being offered for another split.
static void keep_part(sc_random *random, sc_stack part, sc_stacks *splittable, sc_stacks *done) {
    sc_stacks *into = part.count > 1 && sc_random_bool(random) ? splittable : done;
    SC_PUSH(*into, part);
}

static void split_stacks(sc_random *random, const sc_stacks *rolled, size_t room, sc_stacks *done) {
    SC_AUTO sc_stacks splittable = {0};
    for (size_t i = 0; i < rolled->count; i++) {
        if (rolled->items[i].count > 1)
            SC_PUSH(splittable, rolled->items[i]);
        else if (rolled->items[i].count == 1)
            SC_PUSH(*done, rolled->items[i]);
    }
    while (splittable.count > 0 && done->count + splittable.count < room) {
        size_t index = (size_t)draw_up_to(random, 0, (int32_t)splittable.count - 1);
        sc_stack rest = splittable.items[index];
        SC_REMOVE(splittable, index);
        sc_stack taken = sc_stack_split(&rest, draw_up_to(random, 1, rest.count / 2));
        keep_part(random, rest, &splittable, done);
        keep_part(random, taken, &splittable, done);
    }
    for (size_t i = 0; i < splittable.count; i++)
        SC_PUSH(*done, splittable.items[i]);
}

bool sc_fill_with_loot(const sc_loot_situation *situation, const char *table, sc_stack *slots,
                       int count) {
    g_auto(sc_loot_run) run;
    sc_loot_context context = sc_loot_start(&run, situation);
    SC_AUTO sc_stacks rolled = {0}, stacks = {0};
    sc_loot_roll_table(&context, table, &rolled);
    size_t empty[SC_MAX_SLOTS], slot_order[SC_MAX_SLOTS], room = 0;
    for (int slot = 0; slot < MIN(count, SC_MAX_SLOTS); slot++)
        if (!slots[slot].count)
            empty[room++] = (size_t)slot;
    shuffle(context.random, slot_order, room);
    split_stacks(context.random, &rolled, room, &stacks);
    size_t *stack_order = SC_ARENA_NEW(context.arena, size_t, stacks.count + 1);
    shuffle(context.random, stack_order, stacks.count);
    for (size_t i = 0; i < MIN(stacks.count, room); i++)
        slots[empty[slot_order[room - 1 - i]]] = stacks.items[stack_order[i]];
    return stacks.count > 0 && room > 0;
}
