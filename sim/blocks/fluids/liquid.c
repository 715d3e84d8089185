// Water and lava as blocks, the game's LiquidBlock: when they get a fluid tick, and what lava turns
// into beside water. flowing_fluid.c has the flow itself.
#include "sim/blocks/families.h"
#include "sim/blocks/fluids/bubble_column.h"
#include "sim/level/broadcasts.h"

// Returns what the lava at `pos` turns into, or air if it stays lava. With water above or beside
// it, a source becomes obsidian and flowing lava becomes cobblestone: the cobblestone generator. On
// soul soil and next to blue ice it becomes basalt: the basalt generator.
static sc_block solidified_lava(sc_level *level, sc_pos pos) {
    static const sc_direction sides[] = {SC_UP, SC_NORTH, SC_SOUTH, SC_WEST, SC_EAST};
    bool on_soul_soil = sc_state_is(sc_get_block(level, sc_step(pos, SC_DOWN)), SC_BLOCK_SOUL_SOIL);
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        sc_state neighbour = sc_get_block(level, sc_step(pos, sides[i]));
        if (sc_state_fluid[neighbour].kind == SC_WATER)
            return sc_state_fluid[sc_get_block(level, pos)].source ? SC_BLOCK_OBSIDIAN
                                                                   : SC_BLOCK_COBBLESTONE;
        if (on_soul_soil && sc_state_is(neighbour, SC_BLOCK_BLUE_ICE))
            return SC_BLOCK_BASALT;
    }
    return SC_BLOCK_AIR;
}

static bool makes_bubbles(sc_view *view, sc_pos pos, sc_state state) {
    if (state != sc_default_state(SC_BLOCK_WATER) || !sc_water_starts_bubbles(view))
        return false;
    sc_state below = sc_view_get(view, sc_step(pos, SC_DOWN));
    return sc_tagged(view, SC_TAG_ENABLES_BUBBLE_COLUMN_PUSH_UP, below) ||
           sc_tagged(view, SC_TAG_ENABLES_BUBBLE_COLUMN_DRAG_DOWN, below);
}

static void schedule_bubbles(sc_view *view, sc_pos pos, sc_state state) {
    if (makes_bubbles(view, pos, state))
        view->schedule(view, SC_BLOCK_TICKS, pos, SC_BLOCK_WATER, SC_BUBBLE_START_TICKS);
}

// This serves as both the `on_place` and the `neighbour_changed` hook, and ignores the last
// argument of each.
static void check_surroundings(sc_level *level, sc_pos pos, sc_state state, uint16_t cause) {
    sc_block rock = sc_state_is(state, SC_BLOCK_LAVA) ? solidified_lava(level, pos) : SC_BLOCK_AIR;
    if (rock != SC_BLOCK_AIR) {
        sc_set_block(level, pos, sc_default_state(rock), SC_UPDATE_NEIGHBOURS);
        sc_level_event(level, pos, NULL, SC_EVENT_FIZZ, 0);
    } else {
        sc_schedule_fluid_tick(&level->view, pos, sc_state_fluid[state]);
    }
    schedule_bubbles(&level->view, pos, state);
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    if (sc_state_fluid[change.state].source || sc_state_fluid[change.neighbour].source)
        sc_schedule_fluid_tick(view, change.pos, sc_state_fluid[change.state]);
    if (change.toward == SC_DOWN)
        schedule_bubbles(view, change.pos, change.state);
    return change.state;
}

// Water's scheduled tick, as opposed to its fluid tick, starts a bubble column.
static void tick(sc_level *level, sc_pos pos, sc_state state) {
    if (state == sc_default_state(SC_BLOCK_WATER))
        sc_bubble_column_rules.tick(level, pos, state);
}

const sc_block_rules sc_liquid_rules = {.on_place = check_surroundings,
                                        .neighbour_changed = check_surroundings,
                                        .update_shape = update_shape,
                                        .tick = tick};
