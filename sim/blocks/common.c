// What many families share, and the two that have no rules of their own.
#include "sim/blocks/families.h"

#define FAMILY_ROW(NAME, name) [SC_FAMILY_##NAME] = &sc_##name##_rules,

sc_state sc_state_after_shape_update(sc_view *view, sc_shape_change change) {
    static const sc_block_rules *const families[] = {SC_EACH_FAMILY(FAMILY_ROW)};
    const sc_block_rules *rules = families[sc_family_of(change.state)];
    if (sc_state_has(change.state, SC_HAS_FLUID) && rules != &sc_liquid_rules)
        sc_schedule_flow(view, change.pos, sc_state_fluid[change.state]);
    return rules->update_shape ? rules->update_shape(view, change) : change.state;
}

bool sc_rests_on_center(sc_view *view, sc_pos pos, sc_direction side) {
    sc_state support = sc_support_beside(view, pos, side);
    return side == SC_DOWN ? sc_holds(support, SC_HOLDS_ON_CENTER)
                           : sc_holds(support, SC_HOLDS_UNDER_CENTER) &&
                                 !sc_tagged(view, SC_TAG_UNSTABLE_BOTTOM_CENTER, support);
}

void sc_pop_off(sc_level *level, sc_pos pos, sc_state state) {
    sc_drop_loot(level, pos, state);
    sc_remove_block(level, pos);
}

void sc_break_if_unsupported(sc_level *level, sc_pos pos, sc_state state) {
    if (!sc_can_survive(level, pos, state))
        sc_destroy_block(level, pos, true);
}

bool sc_open_screen(sc_level *level, const sc_click *click, sc_state state) {
    sc_note_unsupported(level, click->pos, "using a %s", sc_state_info(state)->name);
    return true;
}

void sc_place_upper_half(sc_level *level, sc_pos pos, sc_state state) {
    bool is_wet = sc_state_fluid[sc_get_beside(level, pos, SC_UP)].kind == SC_WATER;
    state = sc_state_with_flag(sc_state_with(state, SC_PROPERTY_HALF, SC_UPPER_HALF),
                               SC_PROPERTY_WATERLOGGED, is_wet);
    if (!sc_state_is(state, SC_BLOCK_PITCHER_CROP))
        sc_set_block(level, sc_above(pos), state, SC_TELL_NEIGHBOURS);
}

void sc_entangle(sc_entity *entity, double across, double up) {
    entity->fall_distance = 0;
    entity->collision.stickiness = sc_vec_of(across, up, across);
}

static void report(sc_level *level, sc_pos pos, sc_state state) {
    sc_note_unsupported(level, pos, "%s", sc_state_info(state)->name);
}

static void report_update(sc_level *level, sc_pos pos, sc_state state, uint16_t cause) {
    report(level, pos, state);
}

static void report_touch(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity,
                         bool is_there) {
    report(level, pos, state);
}

static int report_analog(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    report(level, pos, state);
    return 0;
}

static sc_state report_shape_update(sc_view *view, sc_shape_change change) {
    view->unsupported(view, change.pos, sc_state_info(change.state)->name);
    return change.state;
}

const sc_block_rules sc_unmodelled_rules = {.placed = report_update,
                                            .neighbour_changed = report_update,
                                            .update_shape = report_shape_update,
                                            .tick = report,
                                            .analog = report_analog,
                                            .use = sc_open_screen,
                                            .touched = report_touch};
const sc_block_rules sc_inert_rules = {0};
