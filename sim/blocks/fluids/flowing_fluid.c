#include "sim/blocks/fluids/flowing_fluid.h"

#include "sim/level/drops.h"
#include "sim/world/shapes.h"

enum { NO_SLOPE = 1000, FULL = 8 };

typedef struct {
    int32_t delay_ticks;
    int drop, slope_reach; // the amount lost per block, and how far it looks for a way down
} viscosity;

typedef struct {
    sc_level *level;
    sc_fluid_kind kind;
    viscosity viscosity;
} flow;

typedef struct {
    sc_pos pos;
    sc_state state;
} cell;

static viscosity viscosity_of(const sc_view *view, sc_fluid_kind kind) {
    if (kind == SC_WATER)
        return (viscosity){5, 1, 4};
    return view->dimension.fast_lava ? (viscosity){10, 1, 4} : (viscosity){30, 2, 2};
}

void sc_schedule_flow(sc_view *view, sc_pos pos, sc_fluid fluid) {
    view->schedule(view, SC_FLUID_TICKS, pos, sc_fluid_type_of(fluid),
                   viscosity_of(view, fluid.kind).delay_ticks);
}

static cell beside(const flow *self, cell from, sc_direction side) {
    sc_pos pos = sc_step(from.pos, side);
    return (cell){pos, sc_get_block(self->level, pos)};
}

static bool is_same(const flow *self, sc_state state) {
    return sc_state_fluid[state].kind == self->kind;
}

static bool is_source(const flow *self, sc_state state) {
    return is_same(self, state) && sc_state_fluid[state].source;
}

static bool is_open(sc_state from, sc_direction side, sc_state to) {
    return (sc_state_collision[from] | sc_state_collision[to]) == 0 ||
           !sc_faces_seal(from, side, to);
}

// A block that fluid would enter, not replace.
static bool is_container(sc_state state) {
    switch (sc_state_block[state]) {
    case SC_BLOCK_KELP:
    case SC_BLOCK_KELP_PLANT:
    case SC_BLOCK_SEAGRASS:
    case SC_BLOCK_TALL_SEAGRASS: return true;
    default: return sc_has_property(state, SC_PROPERTY_WATERLOGGED);
    }
}

static bool can_hold_any(const flow *self, sc_state state) {
    if (is_container(state))
        return true;
    switch (sc_state_block[state]) {
    case SC_BLOCK_SUGAR_CANE:
    case SC_BLOCK_BUBBLE_COLUMN:
    case SC_BLOCK_NETHER_PORTAL:
    case SC_BLOCK_END_PORTAL:
    case SC_BLOCK_END_GATEWAY:
    case SC_BLOCK_STRUCTURE_VOID: return false;
    default:
        return !sc_state_has(state, SC_BLOCKS_MOTION) &&
               !sc_tagged(&self->level->view, SC_TAG_DOORS, state) &&
               !sc_tagged(&self->level->view, SC_TAG_SIGNS, state);
    }
}

// Only a water source can waterlog a block. Full cubes are sealed, so they never come up.
static bool accepts(sc_state state, sc_fluid fluid) {
    return !is_container(state) || (fluid.kind == SC_WATER && fluid.source &&
                                    sc_has_property(state, SC_PROPERTY_WATERLOGGED));
}

static bool may_enter(const flow *self, cell from, sc_direction side, cell to) {
    return !is_source(self, to.state) && can_hold_any(self, to.state) &&
           is_open(from.state, side, to.state);
}

// In ninths of a block.
static int height_of(const flow *self, cell at, sc_fluid fluid) {
    return sc_state_fluid[beside(self, at, SC_UP).state].kind == fluid.kind ? 9 : fluid.amount;
}

static bool displaces(const flow *self, cell target, sc_fluid incoming, sc_direction side) {
    sc_fluid present = sc_state_fluid[target.state];
    if (present.kind == SC_WATER)
        return side == SC_DOWN && incoming.kind != SC_WATER;
    return present.kind == SC_NO_FLUID ||
           (incoming.kind == SC_WATER && height_of(self, target, present) >= 4);
}

// What the neighbours would put in a cell.
static sc_fluid inflow(const flow *self, cell at) {
    int most = 0, sources = 0;
    for (int i = 0; i < 4; i++) {
        sc_state neighbour = beside(self, at, sc_horizontal(i)).state;
        if (!is_same(self, neighbour) || !is_open(at.state, sc_horizontal(i), neighbour))
            continue;
        sources += sc_state_fluid[neighbour].source;
        most = MAX(most, sc_state_fluid[neighbour].amount);
    }
    if (sources >= 2 &&
        self->level->server->game_rules[self->kind == SC_WATER ? SC_RULE_WATER_SOURCE_CONVERSION
                                                               : SC_RULE_LAVA_SOURCE_CONVERSION]) {
        sc_state below = beside(self, at, SC_DOWN).state;
        if (sc_state_has(below, SC_IS_SOLID) || is_source(self, below))
            return (sc_fluid){.kind = self->kind, .amount = FULL, .source = true};
    }
    sc_state above = beside(self, at, SC_UP).state;
    if (is_same(self, above) && is_open(at.state, SC_UP, above))
        return (sc_fluid){.kind = self->kind, .amount = FULL, .falling = true};
    return most > self->viscosity.drop
               ? (sc_fluid){.kind = self->kind, .amount = most - self->viscosity.drop}
               : (sc_fluid){0};
}

static bool is_over_hole(const flow *self, cell at) {
    sc_state below = beside(self, at, SC_DOWN).state;
    return is_open(at.state, SC_DOWN, below) &&
           (is_same(self, below) || (can_hold_any(self, below) && !is_container(below)));
}

// The steps to the nearest hole, never turning straight back.
static int slope_distance(const flow *self, cell at, sc_direction back, int steps) {
    int nearest = NO_SLOPE;
    for (int i = 0; i < 4; i++) {
        sc_direction side = sc_horizontal(i);
        if (side == back)
            continue;
        cell next = beside(self, at, side);
        if (!may_enter(self, at, side, next) || is_container(next.state))
            continue;
        if (is_over_hole(self, next))
            return steps;
        int further = steps < self->viscosity.slope_reach
                          ? slope_distance(self, next, sc_opposite(side), steps + 1)
                          : NO_SLOPE;
        nearest = MIN(nearest, further);
    }
    return nearest;
}

static void pour(const flow *self, cell target, sc_direction side, sc_fluid fluid) {
    sc_level *level = self->level;
    if (self->kind == SC_LAVA && side == SC_DOWN && sc_state_fluid[target.state].kind == SC_WATER) {
        if (sc_state_is(target.state, SC_BLOCK_WATER))
            sc_set_block(level, target.pos, sc_default_state(SC_BLOCK_STONE), SC_TELL_NEIGHBOURS);
    } else if (!is_container(target.state)) {
        if (self->kind == SC_WATER && !sc_state_has(target.state, SC_IS_AIR | SC_HAS_FLUID))
            sc_drop_loot(level, target.pos, target.state);
        sc_set_block(level, target.pos, sc_fluid_block(fluid), SC_TELL_NEIGHBOURS);
    } else if (accepts(target.state, fluid) &&
               !sc_state_test(target.state, SC_PROPERTY_WATERLOGGED)) {
        sc_set_block(level, target.pos,
                     sc_state_with_flag(target.state, SC_PROPERTY_WATERLOGGED, true),
                     SC_TELL_NEIGHBOURS);
        sc_schedule_flow(&level->view, target.pos, fluid);
    }
}

// Only toward the nearest way down, or every way if there is none.
static void spread_sideways(const flow *self, cell at, sc_fluid fluid) {
    if (!fluid.falling && fluid.amount <= self->viscosity.drop)
        return;
    sc_fluid poured[SC_DIRECTIONS] = {0};
    unsigned sides = 0;
    int nearest = NO_SLOPE;
    for (sc_direction side = SC_NORTH; side < SC_DIRECTIONS; side++) {
        cell next = beside(self, at, side);
        if (!may_enter(self, at, side, next))
            continue;
        poured[side] = inflow(self, next);
        if (!accepts(next.state, poured[side]))
            continue;
        int distance =
            is_over_hole(self, next) ? 0 : slope_distance(self, next, sc_opposite(side), 1);
        if (distance < nearest)
            sides = 0;
        if (distance <= nearest && displaces(self, next, poured[side], side))
            sides |= 1U << side;
        nearest = MIN(nearest, distance);
    }
    SC_EACH_BIT (side, sides) {
        pour(self, beside(self, at, (sc_direction)side), (sc_direction)side, poured[side]);
    }
}

static void spread(const flow *self, cell at, sc_fluid fluid) {
    cell below = beside(self, at, SC_DOWN);
    if (may_enter(self, at, SC_DOWN, below)) {
        sc_fluid falling = inflow(self, below);
        if (displaces(self, below, falling, SC_DOWN) && accepts(below.state, falling)) {
            pour(self, below, SC_DOWN, falling);
            int sources = 0;
            for (int i = 0; i < 4; i++)
                sources += is_source(self, beside(self, at, sc_horizontal(i)).state);
            if (sources >= 3)
                spread_sideways(self, at, fluid);
            return;
        }
    }
    if (fluid.source || !is_over_hole(self, at))
        spread_sideways(self, at, fluid);
}

// Lava that is rising waits four times as long, three times in four.
static int32_t delay_after_change(const flow *self, cell at, sc_fluid old, sc_fluid fluid) {
    bool rising = self->kind == SC_LAVA && fluid.kind == SC_LAVA && !old.falling &&
                  !fluid.falling && height_of(self, at, fluid) > height_of(self, at, old);
    return self->viscosity.delay_ticks *
           (rising && sc_random_below(&self->level->random, 4) != 0 ? 4 : 1);
}

void sc_tick_fluid(sc_level *level, sc_pos pos, sc_state state) {
    sc_fluid fluid = sc_state_fluid[state];
    flow self = {level, fluid.kind, viscosity_of(&level->view, fluid.kind)};
    cell at = {pos, state};
    if (!fluid.source) {
        sc_fluid old = fluid;
        fluid = inflow(&self, at);
        int32_t delay_ticks = delay_after_change(&self, at, old, fluid);
        at.state = sc_fluid_block(fluid);
        if (at.state != sc_fluid_block(old)) {
            sc_set_block(level, pos, at.state, SC_TELL_NEIGHBOURS);
            if (fluid.kind != SC_NO_FLUID)
                sc_schedule_tick(level, SC_FLUID_TICKS, pos, sc_fluid_type_of(fluid), delay_ticks,
                                 0);
        }
    }
    if (fluid.kind != SC_NO_FLUID)
        spread(&self, at, fluid);
}
