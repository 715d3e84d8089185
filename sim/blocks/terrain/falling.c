// Sand, gravel, anvils, dragon eggs and concrete powder. Each schedules a tick when it is placed or
// gets a shape update, and falls on that tick if nothing is under it.
#include "sim/blocks/terrain/falling.h"
#include "sim/blocks/terrain/brushable.h"

enum { DELAY_TICKS = 2, EGG_DELAY_TICKS = 5, ANVIL_DAMAGE_PER_BLOCK = 2 };

sc_entity *sc_start_falling(sc_level *level, sc_pos pos, sc_state state) {
    sc_entity *entity = sc_entity_spawn(level, SC_ENTITY_FALLING_BLOCK, sc_bottom_centre_of(pos));
    sc_falling_block_state *falling = sc_as_falling_block(entity);
    falling->block = sc_state_with_flag(state, SC_PROPERTY_WATERLOGGED, false);
    falling->hurts = sc_tagged(&level->view, SC_TAG_ANVIL, state);
    falling->damage_per_block = falling->hurts ? ANVIL_DAMAGE_PER_BLOCK : 0;
    // Suspicious sand and gravel do not survive a fall.
    falling->cancels_drop = sc_is_brushable(state);
    sc_set_block(level, pos, sc_fluid_block(sc_state_fluid[state]), SC_UPDATE_NEIGHBOURS);
    return entity;
}

static int32_t delay_ticks(sc_state state) {
    return sc_state_is(state, SC_BLOCK_DRAGON_EGG) ? EGG_DELAY_TICKS : DELAY_TICKS;
}

static void on_place(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    sc_schedule_block(level, pos, state, delay_ticks(state));
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    sc_view_schedule_tick(view, change, delay_ticks(change.state));
    return change.state;
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    if (sc_is_brushable(state))
        sc_let_dust_settle(level, pos);
    if (sc_can_fall_into(&level->view, sc_get_beside(level, pos, SC_DOWN)))
        sc_start_falling(level, pos, state);
}

// The block table lists the powders and the concretes in the same order of colours.
sc_state sc_hardened_concrete(sc_state powder) {
    return sc_default_state((sc_block)(sc_state_block[powder] - SC_BLOCK_WHITE_CONCRETE_POWDER +
                                       SC_BLOCK_WHITE_CONCRETE));
}

bool sc_touches_water(sc_view *view, sc_pos pos) {
    for (sc_direction side = SC_UP; side < SC_DIRECTIONS; side++)
        if (sc_state_fluid[sc_view_beside(view, pos, side)].kind == SC_WATER &&
            !sc_has_sturdy_support(view, pos, side))
            return true;
    return false;
}

static sc_state update_powder_shape(sc_view *view, sc_shape_change change) {
    return sc_touches_water(view, change.pos) ? sc_hardened_concrete(change.state)
                                              : update_shape(view, change);
}

// A dragon egg that is clicked moves to a random free place on top of a block, up to 15 blocks away
// and 7 up or down.
static void teleport_egg(sc_level *level, const sc_click *click, sc_state state) {
    enum { ATTEMPTS = 1000, EVENT_TELEPORT = 2015 };
    static const int32_t ranges[] = {16, 8, 16};
    for (int i = 0; i < ATTEMPTS && sc_state_is(state, SC_BLOCK_DRAGON_EGG); i++) {
        int32_t by[3];
        for (int axis = 0; axis < 3; axis++) {
            by[axis] = sc_random_below(&level->random, ranges[axis]);
            by[axis] -= sc_random_below(&level->random, ranges[axis]);
        }
        sc_pos to = sc_pos_add(click->pos, (sc_pos){by[0], by[1], by[2]});
        if (sc_state_has(sc_get_block(level, to), SC_IS_AIR) && sc_level_contains_y(level, to.y) &&
            !sc_state_has(sc_get_beside(level, to, SC_DOWN), SC_IS_AIR)) {
            if (sc_view_has_change(&level->view, SC_DRAGON_EGG_EVENT))
                sc_level_event(level, click->pos, NULL, EVENT_TELEPORT,
                               (by[0] + ranges[0]) << 16 | (by[1] + ranges[1]) << 8 |
                                   (by[2] + ranges[2]));
            sc_set_block(level, to, state, 0);
            sc_remove_block(level, click->pos);
            return;
        }
    }
}

static bool use(sc_level *level, const sc_click *click, sc_state state) {
    teleport_egg(level, click, state);
    if (sc_tagged(&level->view, SC_TAG_ANVIL, state))
        return sc_open_screen(level, click, state);
    return sc_state_is(state, SC_BLOCK_DRAGON_EGG);
}

const sc_block_rules sc_falling_rules = {.use = use,
                                         .attack = teleport_egg,
                                         .on_place = on_place,
                                         .update_shape = update_shape,
                                         .tick = tick,
                                         .block_entity_fields = sc_brushable_fields};
const sc_block_rules sc_concrete_powder_rules = {
    .on_place = on_place, .update_shape = update_powder_shape, .tick = tick};
