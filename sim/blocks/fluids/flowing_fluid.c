// The game's FlowingFluid. A fluid has an amount from 1 to 8, and is a source, flowing or falling.
// On its tick, a fluid that is not a source first takes the amount that its neighbours give it,
// which may be none. Then it spreads: down if it can, and otherwise sideways.
//
// Slope finding: fluid does not spread to every open side. From each side it searches a few blocks
// for a hole, and flows only to the sides from which a hole is nearest. With no hole in range all
// sides tie, and it flows to them all.
#include "sim/blocks/fluids/flowing_fluid.h"

#include "sim/blocks/fluids/buckets.h"
#include "sim/level/broadcasts.h"
#include "sim/level/drops.h"
#include "sim/level/foreign.h"
#include "sim/world/shapes.h"

// NO_SLOPE is the distance when no hole is in range, and FULL is the amount of a source.
enum { NO_SLOPE = 1000, FULL = 8 };

// How fast and how far a fluid flows.
typedef struct {
    int32_t delay_ticks;
    int drop_off;            // the amount that is lost with each block sideways
    int slope_find_distance; // how many blocks the search for a hole goes on
} fluid_properties;

// The fluid whose tick is running.
typedef struct {
    sc_level *level;
    sc_fluid_kind kind;
    fluid_properties properties;
    sc_pos pos;
} flow;

// A position with the block that was read there.
typedef struct {
    sc_pos pos;
    sc_state state;
} cell;

// Lava flows faster and further in the Nether.
static fluid_properties properties_of(const sc_view *view, sc_fluid_kind kind) {
    if (kind == SC_WATER)
        return (fluid_properties){.delay_ticks = 5, .drop_off = 1, .slope_find_distance = 4};
    if (view->dimension.fast_lava)
        return (fluid_properties){.delay_ticks = 10, .drop_off = 1, .slope_find_distance = 4};
    return (fluid_properties){.delay_ticks = 30, .drop_off = 2, .slope_find_distance = 2};
}

void sc_schedule_fluid_tick(sc_view *view, sc_pos pos, sc_fluid fluid) {
    view->schedule(view, SC_FLUID_TICKS, pos, sc_fluid_type_of(fluid),
                   properties_of(view, fluid.kind).delay_ticks);
}

static cell beside(const flow *self, cell from, sc_direction side) {
    sc_pos pos = sc_step(from.pos, side);
    sc_state state = sc_get_block(self->level, pos);
    sc_touch_block(self->level, pos, state, self->pos);
    return (cell){pos, state};
}

static bool is_same_fluid(const flow *self, sc_state state) {
    return sc_state_fluid[state].kind == self->kind;
}

static bool is_source(const flow *self, sc_state state) {
    return is_same_fluid(self, state) && sc_state_fluid[state].source;
}

// Fluid passes between two blocks unless their collision shapes together seal the face.
static bool can_pass_through(sc_state from, sc_direction side, sc_state to) {
    return (sc_state_collision[from] | sc_state_collision[to]) == 0 ||
           !sc_faces_occlude(from, side, to);
}

// The game's LiquidBlockContainer: a block that fluid enters, if at all, without replacing it.
static bool is_liquid_container(sc_state state) {
    switch (sc_state_block[state]) {
    case SC_BLOCK_KELP:
    case SC_BLOCK_KELP_PLANT:
    case SC_BLOCK_SEAGRASS:
    case SC_BLOCK_TALL_SEAGRASS: return true;
    default: return sc_has_property(state, SC_PROPERTY_WATERLOGGED);
    }
}

// Whether any fluid could flow into the block, by entering it or by washing it away.
static bool can_hold_fluid(const flow *self, sc_state state) {
    if (is_liquid_container(state))
        return true;
    if (sc_view_has_change(&self->level->view, SC_TAGS_BLOCK_MOTION))
        return sc_tagged(&self->level->view, SC_TAG_WASHED_AWAY_BY_FLUIDS, state);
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

// Only a water source can waterlog a block. A double slab needs no check here, since nothing passes
// through the faces of a full cube.
static bool accepts(sc_state state, sc_fluid fluid) {
    return !is_liquid_container(state) || (fluid.kind == SC_WATER && fluid.source &&
                                           sc_has_property(state, SC_PROPERTY_WATERLOGGED));
}

static bool may_enter(const flow *self, cell from, sc_direction side, cell to) {
    return !is_source(self, to.state) && can_hold_fluid(self, to.state) &&
           can_pass_through(from.state, side, to.state);
}

// Returns the height in ninths of a block. Fluid under more of its kind fills the block.
static int height_of(const flow *self, cell at, sc_fluid fluid) {
    return sc_state_fluid[beside(self, at, SC_UP).state].kind == fluid.kind ? 9 : fluid.amount;
}

// Whether the incoming fluid can take the place of the fluid that is there. Lava replaces water
// only from above, and water replaces only lava that is at least four ninths high.
static bool can_replace_fluid(const flow *self, cell target, sc_fluid incoming, sc_direction side) {
    sc_fluid present = sc_state_fluid[target.state];
    if (present.kind == SC_WATER)
        return side == SC_DOWN && incoming.kind != SC_WATER;
    return present.kind == SC_NO_FLUID ||
           (incoming.kind == SC_WATER && height_of(self, target, present) >= 4);
}

// Returns the fluid that the neighbours put in a cell. Between two sources and over solid ground or
// another source, that is a new source: the infinite water source. Under fluid it is falling fluid.
// Otherwise it is the highest amount beside it, less the drop-off.
static sc_fluid new_fluid_at(const flow *self, cell at) {
    int most = 0, sources = 0;
    for (int i = 0; i < 4; i++) {
        sc_state neighbour = beside(self, at, sc_horizontal(i)).state;
        if (!is_same_fluid(self, neighbour) ||
            !can_pass_through(at.state, sc_horizontal(i), neighbour))
            continue;
        sources += sc_state_fluid[neighbour].source;
        most = MAX(most, sc_state_fluid[neighbour].amount);
    }
    int conversion_rule =
        self->kind == SC_WATER ? SC_RULE_WATER_SOURCE_CONVERSION : SC_RULE_LAVA_SOURCE_CONVERSION;
    if (sources >= 2 && self->level->server->game_rules[conversion_rule]) {
        sc_state below = beside(self, at, SC_DOWN).state;
        if (sc_state_has(below, SC_IS_SOLID) || is_source(self, below))
            return (sc_fluid){.kind = self->kind, .amount = FULL, .source = true};
    }
    sc_state above = beside(self, at, SC_UP).state;
    if (is_same_fluid(self, above) && can_pass_through(at.state, SC_UP, above))
        return (sc_fluid){.kind = self->kind, .amount = FULL, .falling = true};
    return most > self->properties.drop_off
               ? (sc_fluid){.kind = self->kind, .amount = most - self->properties.drop_off}
               : (sc_fluid){0};
}

static bool is_over_hole(const flow *self, cell at) {
    sc_state below = beside(self, at, SC_DOWN).state;
    return can_pass_through(at.state, SC_DOWN, below) &&
           (is_same_fluid(self, below) ||
            (can_hold_fluid(self, below) && !is_liquid_container(below)));
}

// Returns the number of steps to the nearest hole, or NO_SLOPE. The search is depth first, and
// never turns straight back.
static int slope_distance(const flow *self, cell at, sc_direction back, int steps) {
    int nearest = NO_SLOPE;
    for (int i = 0; i < 4; i++) {
        sc_direction side = sc_horizontal(i);
        if (side == back)
            continue;
        cell next = beside(self, at, side);
        if (!may_enter(self, at, side, next) || is_liquid_container(next.state))
            continue;
        if (is_over_hole(self, next))
            return steps;
        int further = steps < self->properties.slope_find_distance
                          ? slope_distance(self, next, sc_opposite(side), steps + 1)
                          : NO_SLOPE;
        nearest = MIN(nearest, further);
    }
    return nearest;
}

// Puts fluid in a cell. Lava that flows down into water makes stone instead, which is the stone
// generator. A block that water washes away drops its loot; one that lava replaces does not.
static void spread_to(const flow *self, cell target, sc_direction side, sc_fluid fluid) {
    sc_level *level = self->level;
    if (self->kind == SC_LAVA && side == SC_DOWN && sc_state_fluid[target.state].kind == SC_WATER) {
        if (sc_state_is(target.state, SC_BLOCK_WATER))
            sc_set_block(level, target.pos, sc_default_state(SC_BLOCK_STONE), SC_UPDATE_NEIGHBOURS);
        sc_level_event(level, target.pos, NULL, SC_EVENT_FIZZ, 0);
    } else if (!is_liquid_container(target.state)) {
        if (self->kind == SC_WATER && !sc_state_has(target.state, SC_IS_AIR | SC_HAS_FLUID))
            sc_drop_loot(level, target.pos, target.state);
        else if (self->kind == SC_LAVA && !sc_state_has(target.state, SC_IS_AIR))
            sc_level_event(level, target.pos, NULL, SC_EVENT_FIZZ, 0);
        sc_set_block(level, target.pos, sc_fluid_block(fluid), SC_UPDATE_NEIGHBOURS);
    } else if (accepts(target.state, fluid) &&
               !sc_state_test(target.state, SC_PROPERTY_WATERLOGGED)) {
        sc_waterlog(level, target.pos, target.state);
    }
}

// Flows to the sides that are nearest to a hole. A side whose fluid cannot be replaced still counts
// as nearest, and so keeps the flow from the others.
static void spread_sideways(const flow *self, cell at, sc_fluid fluid) {
    if (!fluid.falling && fluid.amount <= self->properties.drop_off)
        return;
    sc_fluid incoming[SC_DIRECTIONS] = {0};
    unsigned sides = 0;
    int nearest = NO_SLOPE;
    for (sc_direction side = SC_NORTH; side < SC_DIRECTIONS; side++) {
        cell next = beside(self, at, side);
        if (!may_enter(self, at, side, next))
            continue;
        incoming[side] = new_fluid_at(self, next);
        if (!accepts(next.state, incoming[side]))
            continue;
        int distance =
            is_over_hole(self, next) ? 0 : slope_distance(self, next, sc_opposite(side), 1);
        if (distance < nearest)
            sides = 0;
        if (distance <= nearest && can_replace_fluid(self, next, incoming[side], side))
            sides |= 1U << side;
        nearest = MIN(nearest, distance);
    }
    SC_EACH_BIT (side, sides) {
        spread_to(self, beside(self, at, (sc_direction)side), (sc_direction)side, incoming[side]);
    }
}

// Fluid that can flow down spreads sideways as well only if three or more sources are beside it.
static void spread(const flow *self, cell at, sc_fluid fluid) {
    cell below = beside(self, at, SC_DOWN);
    if (may_enter(self, at, SC_DOWN, below)) {
        sc_fluid falling = new_fluid_at(self, below);
        if (can_replace_fluid(self, below, falling, SC_DOWN) && accepts(below.state, falling)) {
            spread_to(self, below, SC_DOWN, falling);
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

// Lava whose level is rising waits four times as long, with a chance of three in four.
static int32_t delay_after_change(const flow *self, cell at, sc_fluid old, sc_fluid fluid) {
    bool rising = self->kind == SC_LAVA && fluid.kind == SC_LAVA && !old.falling &&
                  !fluid.falling && height_of(self, at, fluid) > height_of(self, at, old);
    if (rising && sc_random_below(&self->level->random, 4) != 0)
        return self->properties.delay_ticks * 4;
    return self->properties.delay_ticks;
}

void sc_tick_fluid(sc_level *level, sc_pos pos, sc_state state) {
    sc_fluid fluid = sc_state_fluid[state];
    flow self = {level, fluid.kind, properties_of(&level->view, fluid.kind), pos};
    cell at = {pos, state};
    if (!fluid.source) {
        sc_fluid old = fluid;
        fluid = new_fluid_at(&self, at);
        int32_t delay_ticks = delay_after_change(&self, at, old, fluid);
        at.state = sc_fluid_block(fluid);
        if (at.state != sc_fluid_block(old)) {
            sc_set_block(level, pos, at.state, SC_UPDATE_NEIGHBOURS);
            if (fluid.kind != SC_NO_FLUID)
                sc_schedule_tick(level, SC_FLUID_TICKS, pos, sc_fluid_type_of(fluid), delay_ticks,
                                 0);
        }
    }
    if (fluid.kind != SC_NO_FLUID)
        spread(&self, at, fluid);
}
