#include "sim/blocks/pistons/piston_resolver.h"

typedef struct {
    sc_level *level;
    sc_pos piston;
    sc_direction way;
    sc_push *push;
} planner;

static bool is_anchored(const sc_level *level, sc_pos pos, sc_state state, sc_direction way) {
    if (!sc_level_holds_y(level, pos.y) || ABS(pos.x) >= SC_MAX_BLOCK_COORDINATE ||
        ABS(pos.z) >= SC_MAX_BLOCK_COORDINATE)
        return true;
    if (sc_state_has(state, SC_IS_AIR))
        return false;
    switch (sc_state_block[state]) {
    case SC_BLOCK_OBSIDIAN:
    case SC_BLOCK_CRYING_OBSIDIAN:
    case SC_BLOCK_RESPAWN_ANCHOR:
    case SC_BLOCK_REINFORCED_DEEPSLATE: return true;
    default: break;
    }
    if (!sc_level_holds_y(level, sc_step(pos, way).y))
        return true;
    if (sc_family_of(state) == SC_FAMILY_PISTON)
        return sc_state_test(state, SC_PROPERTY_EXTENDED);
    sc_push_reaction reaction = sc_state_traits[state].push_reaction;
    return sc_state_info(state)->is_unbreakable || reaction == SC_PUSH_BLOCKED ||
           (reaction == SC_PUSH_MOVES && sc_state_has(state, SC_HAS_BLOCK_ENTITY));
}

static bool breaks(sc_state state) {
    return sc_state_traits[state].push_reaction == SC_PUSH_DESTROYS;
}

bool sc_can_be_drawn(const sc_level *level, sc_pos pos, sc_state state, sc_direction way) {
    return !sc_state_has(state, SC_IS_AIR) && !is_anchored(level, pos, state, way) &&
           !breaks(state) && sc_state_traits[state].push_reaction != SC_PUSH_ONLY;
}

static bool is_sticky(sc_state state) {
    return sc_state_is(state, SC_BLOCK_SLIME_BLOCK) || sc_state_is(state, SC_BLOCK_HONEY_BLOCK);
}

// Slime and honey do not stick to each other.
static bool stick_together(sc_state a, sc_state b) {
    return is_sticky(a) != is_sticky(b) || (is_sticky(a) && a == b);
}

static int index_of(const sc_push *push, sc_pos pos) {
    for (int i = 0; i < push->moved_count; i++)
        if (sc_pos_equal(push->moved[i], pos))
            return i;
    return -1;
}

static bool add_line(const planner *plan, sc_pos start);

// Adds what is stuck to the sides of a block that moves.
static bool add_branches(const planner *plan, sc_pos pos) {
    sc_state state = sc_get_block(plan->level, pos);
    for (sc_direction side = 0; side < SC_DIRECTIONS && is_sticky(state); side++) {
        sc_pos next = sc_step(pos, side);
        sc_state neighbour = sc_get_block(plan->level, next);
        if (!sc_same_axis(side, plan->way) && stick_together(state, neighbour) &&
            sc_can_be_drawn(plan->level, next, neighbour, plan->way) && !add_line(plan, next))
            return false;
    }
    return true;
}

// A line that runs into a block of the plan must move before that block does.
static bool join_line(const planner *plan, int length, int met) {
    sc_push *push = plan->push;
    sc_pos line[SC_PUSH_LIMIT];
    int before = push->moved_count - length;
    memcpy(line, push->moved + before, (size_t)length * sizeof *line);
    memmove(push->moved + met + length, push->moved + met, (size_t)(before - met) * sizeof *line);
    memcpy(push->moved + met, line, (size_t)length * sizeof *line);
    for (int i = 0; i <= met + length; i++)
        if (!add_branches(plan, push->moved[i]))
            return false;
    return true;
}

// How many blocks, this one included, trail behind it because they stick.
static int trail_length(const planner *plan, sc_pos start) {
    int length = 1;
    for (sc_state state = sc_get_block(plan->level, start);
         is_sticky(state) && length <= SC_PUSH_LIMIT; length++) {
        sc_pos pos = sc_step_by(start, plan->way, -length);
        sc_state behind = sc_get_block(plan->level, pos);
        if (!stick_together(state, behind) ||
            !sc_can_be_drawn(plan->level, pos, behind, plan->way) ||
            sc_pos_equal(pos, plan->piston))
            break;
        state = behind;
    }
    return length;
}

static bool add_line(const planner *plan, sc_pos start) {
    sc_push *push = plan->push;
    if (sc_pos_equal(start, plan->piston) || index_of(push, start) >= 0)
        return true;
    int length = trail_length(plan, start);
    if (push->moved_count + length > SC_PUSH_LIMIT)
        return false;
    for (int back = length - 1; back >= 0; back--)
        push->moved[push->moved_count++] = sc_step_by(start, plan->way, -back);
    for (sc_pos pos = sc_step(start, plan->way);; pos = sc_step(pos, plan->way), length++) {
        if (index_of(push, pos) >= 0)
            return join_line(plan, length, index_of(push, pos));
        sc_state state = sc_get_block(plan->level, pos);
        if (sc_state_has(state, SC_IS_AIR))
            return true;
        if (is_anchored(plan->level, pos, state, plan->way) || sc_pos_equal(pos, plan->piston))
            return false;
        if (breaks(state)) {
            push->broken[push->broken_count++] = pos;
            return true;
        }
        if (push->moved_count == SC_PUSH_LIMIT)
            return false;
        push->moved[push->moved_count++] = pos;
    }
}

bool sc_plan_push(sc_level *level, sc_pos piston, sc_direction facing, bool is_extending,
                  sc_push *push) {
    planner plan = {level, piston, is_extending ? facing : sc_opposite(facing), push};
    sc_pos start = sc_step_by(piston, facing, is_extending ? 1 : 2);
    sc_state first = sc_get_block(level, start);
    push->moved_count = push->broken_count = 0;
    if (breaks(first) && is_extending) {
        push->broken[push->broken_count++] = start;
        return true;
    }
    if (is_anchored(level, start, first, plan.way))
        return false;
    if (!sc_state_has(first, SC_IS_AIR) && !add_line(&plan, start))
        return false;
    for (int i = 0; i < push->moved_count; i++)
        if (!add_branches(&plan, push->moved[i]))
            return false;
    return true;
}
