// The stand-in for a block that the tables lack, such as a mod's. Whatever reaches it names it.
#include "sim/level/foreign.h"

#include "sim/blocks/families.h"
#include "sim/level/level_view.h"

static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    sc_note_foreign_block(level, pos, pos);
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    sc_level *level = sc_level_of_view(view);
    if (level)
        sc_note_foreign_block(level, change.pos, change.pos);
    return change.state;
}

static int no_signal(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    sc_note_foreign_block(level, pos, pos);
    return 0;
}

static sc_use_result use_item_on(sc_level *level, const sc_click *click, sc_state state) {
    sc_note_foreign_block(level, click->pos, click->pos);
    return SC_USE_PASS;
}

static void dig(sc_level *level, const sc_click *click, sc_state state) {
    sc_note_foreign_block(level, click->pos, click->pos);
}

static void entity_inside(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity,
                          bool is_there) {
    sc_note_foreign_block(level, pos, pos);
}

static void spawn_after_break(sc_level *level, sc_pos pos, sc_state state, sc_stack tool,
                              bool drops_experience) {
    sc_note_foreign_block(level, pos, pos);
}

const sc_block_rules sc_foreign_rules = {.neighbour_changed = neighbour_changed,
                                         .ignores_repeated_update = true,
                                         .update_shape = update_shape,
                                         .signal = no_signal,
                                         .analog_output = no_signal,
                                         .use_item_on = use_item_on,
                                         .attack = dig,
                                         .player_will_destroy = dig,
                                         .spawn_after_break = spawn_after_break,
                                         .entity_inside = entity_inside};
