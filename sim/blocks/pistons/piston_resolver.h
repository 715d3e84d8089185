// Which blocks a piston's stroke would move, and in what order.
#pragma once

#include "sim/blocks/families.h"

enum { SC_PUSH_LIMIT = 12 };

typedef struct {
    sc_pos moved[SC_PUSH_LIMIT], broken[SC_PUSH_LIMIT * SC_DIRECTIONS + 1];
    int moved_count, broken_count;
} sc_push;

// False if the stroke is blocked.
bool sc_plan_push(sc_level *level, sc_pos piston, sc_direction facing, bool is_extending,
                  sc_push *push);

// Whether a block can be drawn along `way`, which never breaks it.
bool sc_can_be_drawn(const sc_level *level, sc_pos pos, sc_state state, sc_direction way);
