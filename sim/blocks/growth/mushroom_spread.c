// On one random tick in 25, a mushroom spreads, unless there are five of its kind in the 9 by 3 by
// 9 blocks around it.
#include "sim/blocks/growth/growth.h"

static sc_pos random_step(sc_level *level, sc_pos pos) {
    pos.x += sc_random_below(&level->random, 3) - 1;
    pos.y += sc_random_below(&level->random, 2);
    pos.y -= sc_random_below(&level->random, 2);
    pos.z += sc_random_below(&level->random, 3) - 1;
    return pos;
}

// It tries four random steps, and takes each that leads to a place where it could grow. The new
// mushroom goes one more step from there.
void sc_spread_mushroom(sc_level *level, sc_pos pos, sc_state state) {
    if (!sc_one_in(level, 25))
        return;
    sc_block_box around = {{pos.x - 4, pos.y - 1, pos.z - 4}, {pos.x + 4, pos.y + 1, pos.z + 4}};
    int count = 0;
    SC_EACH_POS (each, around) {
        count += sc_get_block(level, each) == state;
    }
    for (int step = 0; step <= 4 && count < 5; step++) {
        sc_pos next = random_step(level, pos);
        bool can_grow_there = sc_is_air_at(level, next) && sc_can_survive(level, next, state);
        if (can_grow_there && step == 4)
            sc_set_block(level, next, state, 0);
        pos = can_grow_there ? next : pos;
    }
}
