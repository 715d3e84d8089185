// The two families without rules of their own. An inert block has no reaction in the game either.
// An unmodelled block has reactions that simctl lacks, so each hook reports it as unsupported.
#include "sim/blocks/families.h"

static void report(sc_level *level, sc_pos pos, sc_state state) {
    sc_note_unsupported(level, pos, "%s", sc_state_info(state)->name);
}

// This serves as both the `on_place` and the `neighbour_changed` hook, and ignores the last
// argument of each.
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

const sc_block_rules sc_unmodelled_rules = {.on_place = report_update,
                                            .neighbour_changed = report_update,
                                            .update_shape = report_shape_update,
                                            .tick = report,
                                            .analog_output = report_analog,
                                            .use = sc_open_screen,
                                            .entity_inside = report_touch};

const sc_block_rules sc_inert_rules = {0};
