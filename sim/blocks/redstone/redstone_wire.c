// Redstone wire: its connections and its power. This follows the game's default evaluator
// (DefaultRedstoneWireEvaluator), not the experimental one or Alternate Current.
//
// Each wire looks only at its own surroundings. On a neighbour update it takes the strongest power
// from other components, or one less than the strongest wire that it connects to. If that is a
// change, it updates everything within two blocks, and so the change spreads. A line that loses its
// source therefore counts down in many steps, with a great many updates. Machines depend on the
// number and order of those updates, so they must not be merged or skipped here.
//
// This is the hottest code in most machines, and tests/project/test_instruction_counts.py limits
// its cost.
#include "sim/blocks/redstone/redstone_wire.h"

#include "sim/base/hash_order.h"
#include "sim/level/experiments.h"

// The values of `north`, `east`, `south` and `west`: up the neighbour's side, along the ground, or
// not connected.
enum { SIDE_UP, SIDE_FLAT, SIDE_NONE };

// Sets of sides, with one bit for each direction.
enum {
    NORTH_SOUTH = 1 << SC_NORTH | 1 << SC_SOUTH,
    WEST_EAST = 1 << SC_WEST | 1 << SC_EAST,
    ALL_FOUR = NORTH_SOUTH | WEST_EAST
};

static bool is_wire(sc_state state) {
    return sc_family_of(state) == SC_FAMILY_REDSTONE_WIRE;
}

static bool can_lie_on(sc_state state) {
    return sc_face_sturdy(state, SC_UP) || sc_state_is(state, SC_BLOCK_HOPPER);
}

static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    return can_lie_on(sc_support_beside(view, pos, SC_DOWN));
}

static unsigned connected_sides(sc_state state) {
    unsigned sides = 0;
    for (sc_direction side = SC_NORTH; side < SC_DIRECTIONS; side++)
        sides |= (unsigned)(sc_state_get(state, sc_side_property(side)) != SIDE_NONE) << side;
    return sides;
}

// Wire with no connections.
static sc_state dot(int power) {
    return sc_state_with(sc_default_state(SC_BLOCK_REDSTONE_WIRE), SC_PROPERTY_POWER, power);
}

sc_state sc_wire_cross(int power) {
    sc_state state = dot(power);
    SC_EACH_HORIZONTAL (side) {
        state = sc_state_with(state, sc_side_property(side), SIDE_FLAT);
    }
    return state;
}

// Wire connects to any source of power, but to a repeater only at its ends and to an observer only
// at its output.
static bool should_connect_to(sc_state neighbour, sc_direction side) {
    if (sc_family_of(neighbour) == SC_FAMILY_REPEATER)
        return sc_same_axis(sc_facing(neighbour), side);
    return sc_family_of(neighbour) == SC_FAMILY_OBSERVER
               ? sc_facing(neighbour) == side
               : sc_state_has(neighbour, SC_IS_SIGNAL_SOURCE);
}

// Wire connects up a step unless a conductor above it cuts it off, and down a step unless the
// neighbour is a conductor.
static int connection_toward(sc_view *view, sc_pos pos, sc_direction side) {
    sc_pos next = sc_step(pos, side);
    sc_state neighbour = sc_view_get(view, next), support = sc_as_support(view, next, neighbour);
    if ((can_lie_on(support) || sc_family_of(neighbour) == SC_FAMILY_TRAPDOOR) &&
        is_wire(sc_view_beside(view, next, SC_UP)) &&
        !sc_state_has(sc_view_beside(view, pos, SC_UP), SC_IS_CONDUCTOR))
        return sc_face_sturdy(support, sc_opposite(side)) ? SIDE_UP : SIDE_FLAT;
    if (should_connect_to(neighbour, side))
        return SIDE_FLAT;
    bool steps_down =
        !sc_state_has(neighbour, SC_IS_CONDUCTOR) && is_wire(sc_view_beside(view, next, SC_DOWN));
    return steps_down ? SIDE_FLAT : SIDE_NONE;
}

// Works out all four sides. Wire with only one connection also points the opposite way. Wire with
// none is a cross, unless it was a dot.
static sc_state connected_state(sc_view *view, sc_pos pos, int power, bool was_dot) {
    sc_state state = dot(power);
    for (sc_direction side = SC_NORTH; side < SC_DIRECTIONS; side++)
        state = sc_state_with(state, sc_side_property(side), connection_toward(view, pos, side));
    unsigned sides = connected_sides(state), added = 0;
    if (was_dot && !sides)
        return state;
    if (!(sides & NORTH_SOUTH))
        added |= WEST_EAST;
    if (!(sides & WEST_EAST))
        added |= NORTH_SOUTH;
    SC_EACH_BIT (side, added & ~sides) {
        state = sc_state_with(state, sc_side_property((sc_direction)side), SIDE_FLAT);
    }
    return state;
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    if (change.toward == SC_DOWN)
        return can_lie_on(sc_changed_support(view, change)) ? change.state : SC_AIR;
    unsigned sides = connected_sides(change.state);
    if (change.toward != SC_UP && sides != ALL_FOUR) {
        int connection = connection_toward(view, change.pos, change.toward);
        // If that side neither gains nor loses its connection, the other sides stay as they are.
        if ((connection != SIDE_NONE) == (sides >> change.toward & 1))
            return sc_state_with(change.state, sc_side_property(change.toward), connection);
    }
    return connected_state(view, change.pos, sc_wire_power(change.state),
                           change.toward == SC_UP && !sides);
}

void sc_wire_update_indirect_shapes(sc_level *level, sc_pos pos, sc_state state, unsigned flags,
                                    int depth_left) {
    SC_EACH_HORIZONTAL (side) {
        if (sc_state_get(state, sc_side_property(side)) == SIDE_NONE ||
            is_wire(sc_get_beside(level, pos, side)))
            continue;
        for (sc_direction step = SC_DOWN; step <= SC_UP; step++) {
            sc_pos beside = sc_step(pos, step);
            if (is_wire(sc_get_beside(level, beside, side)))
                sc_update_shape(level, beside, sc_get_block(level, beside), side, flags,
                                depth_left);
        }
    }
}

// Wire powers the block under it and the blocks that it points into. As in the game, where it
// points is worked out from its surroundings, and not read from its state. `side` leads from the
// receiver to the wire.
static int output_signal(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    sc_view *view = &level->view;
    sc_direction out = sc_opposite(side);
    if (side == SC_UP || connection_toward(view, pos, out) != SIDE_NONE)
        return sc_wire_power(state);
    bool points_straight_on =
        connection_toward(view, pos, sc_clockwise(out)) == SIDE_NONE &&
        connection_toward(view, pos, sc_anticlockwise(out)) == SIDE_NONE &&
        (connected_sides(state) || connection_toward(view, pos, side) != SIDE_NONE);
    return points_straight_on ? sc_wire_power(state) : 0;
}

// Returns the power that the wire should have. It takes power from wire beside it, from wire a step
// down past a block that does not conduct, and from wire a step up on a conductor unless another
// conductor covers this wire. So power goes up glass or a top slab, but not down.
static int target_power(sc_level *level, sc_pos pos) {
    sc_block_cursor spot = sc_cursor_at(level, pos);
    int power = sc_power_without_wire(level, spot), strongest = 0;
    bool is_covered = sc_state_has(*sc_cursor_beside(level, spot, SC_UP).cell, SC_IS_CONDUCTOR);
#pragma GCC unroll 4
    for (sc_direction side = SC_NORTH; side < SC_DIRECTIONS; side++) {
        sc_block_cursor next = sc_cursor_beside(level, spot, side);
        int beside = sc_wire_power(*next.cell), diagonal = 0;
        if (!sc_state_has(*next.cell, SC_IS_CONDUCTOR))
            diagonal = sc_wire_power(*sc_cursor_beside(level, next, SC_DOWN).cell);
        else if (!is_covered)
            diagonal = sc_wire_power(*sc_cursor_beside(level, next, SC_UP).cell);
        strongest = MAX(strongest, MAX(diagonal, beside));
    }
    return MAX(power, strongest - 1);
}

// Sets the wire's power, and then updates the neighbours of the wire and of each of its six
// neighbours. The game keeps these seven positions in a hash set, so the order depends on where the
// wire is. This is the locational update order, which makes some machines work only in some places.
static void update_power(sc_level *level, sc_pos pos, sc_state state) {
    enum { COUNT = 1 + SC_DIRECTIONS };
    // A comparator can hold more than full power.
    int target = target_power(level, pos), power = MIN(target, SC_FULL_POWER);
    if (power == sc_wire_power(state))
        return;
    sc_note_redstone_experiment(level, pos);
    // Wire that has been removed is not put back, but still sends its updates.
    if (sc_get_block(level, pos) == state)
        sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_POWER, power), 0);
    sc_pos around[COUNT] = {pos};
    uint8_t order[COUNT];
    SC_EACH_SIDE (side) {
        around[1 + side] = sc_step(pos, side);
    }
    sc_hash_set_order(around, COUNT, order);
    for (int i = 0; i < COUNT; i++)
        sc_update_neighbours(level, around[order[i]], SC_BLOCK_REDSTONE_WIRE);
}

static void update_if_wire(sc_level *level, sc_pos pos) {
    if (!is_wire(sc_get_block(level, pos)))
        return;
    sc_update_neighbours(level, pos, SC_BLOCK_REDSTONE_WIRE);
    sc_update_two_deep(level, pos, SC_BLOCK_REDSTONE_WIRE);
}

// Updates around each wire that this one could connect to: first those beside it, then those a step
// up or down.
static void update_connected_wire(sc_level *level, sc_pos pos) {
    SC_EACH_HORIZONTAL (side) {
        update_if_wire(level, sc_step(pos, side));
    }
    SC_EACH_HORIZONTAL (side) {
        bool is_step = sc_state_has(sc_get_beside(level, pos, side), SC_IS_CONDUCTOR);
        update_if_wire(level, sc_step(sc_step(pos, side), is_step ? SC_UP : SC_DOWN));
    }
}

static void on_place(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    if (is_wire(old))
        return;
    update_power(level, pos, state);
    sc_update_neighbours(level, sc_above(pos), SC_BLOCK_REDSTONE_WIRE);
    sc_update_neighbours(level, sc_below(pos), SC_BLOCK_REDSTONE_WIRE);
    update_connected_wire(level, pos);
}

static void affect_neighbours_after_removal(sc_level *level, sc_pos pos, sc_state old, bool moved) {
    if (moved)
        return;
    sc_update_two_deep(level, pos, SC_BLOCK_REDSTONE_WIRE);
    update_power(level, pos, old);
    update_connected_wire(level, pos);
}

static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    if (can_lie_on(sc_as_support(&level->view, sc_below(pos), sc_get_beside(level, pos, SC_DOWN))))
        update_power(level, pos, state);
    else
        sc_pop_off(level, pos, state);
}

// A click toggles unconnected wire between a cross and a dot.
static bool use(sc_level *level, const sc_click *click, sc_state state) {
    if (!sc_may_build(click))
        return false;
    unsigned sides = connected_sides(state);
    if (sides && sides != ALL_FOUR)
        return false;
    bool becomes_dot = sides == ALL_FOUR;
    sc_state changed = connected_state(&level->view, click->pos, sc_wire_power(state), becomes_dot);
    if (changed == state)
        return false;
    sc_set_block(level, click->pos, changed, SC_UPDATE_NEIGHBOURS);
    SC_EACH_HORIZONTAL (side) {
        sc_pos next = sc_step(click->pos, side);
        bool side_changed = (sides ^ connected_sides(changed)) >> side & 1;
        if (side_changed && sc_state_has(sc_get_block(level, next), SC_IS_CONDUCTOR))
            sc_update_neighbours_except(level, next, SC_BLOCK_REDSTONE_WIRE, sc_opposite(side));
    }
    return true;
}

const sc_block_rules sc_redstone_wire_rules = {.on_place = on_place,
                                               .affect_neighbours_after_removal =
                                                   affect_neighbours_after_removal,
                                               .neighbour_changed = neighbour_changed,
                                               .ignores_repeated_update = true,
                                               .update_shape = update_shape,
                                               .can_survive = can_survive,
                                               .signal = output_signal,
                                               .use = use};
