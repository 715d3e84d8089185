// Levers and buttons. They power their neighbours weakly, and the block that they are attached to
// strongly.
#include "sim/blocks/block_set_sounds.h"

// How long a button stays pressed.
enum { STONE_BUTTON_TICKS = 20, WOODEN_BUTTON_TICKS = 30 };

static sc_direction support_side(sc_state state) {
    // The values of `face` are floor, wall and ceiling.
    const sc_direction sides[] = {SC_DOWN, sc_opposite(sc_facing(state)), SC_UP};
    return sides[sc_state_get(state, SC_PROPERTY_FACE)];
}

static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    return sc_has_sturdy_support(view, pos, support_side(state));
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    return change.toward != support_side(change.state) ||
                   can_survive(view, change.pos, change.state)
               ? change.state
               : SC_AIR;
}

// The supporting block passes strong power on, so its neighbours are updated too.
static void update_neighbours(sc_level *level, sc_pos pos, sc_state state) {
    sc_update_neighbours(level, pos, sc_state_block[state]);
    sc_update_neighbours(level, sc_step(pos, support_side(state)), sc_state_block[state]);
}

static void affect_neighbours_after_removal(sc_level *level, sc_pos pos, sc_state old, bool moved) {
    if (!moved && sc_state_is_powered(old))
        update_neighbours(level, pos, old);
}

static void toggle(sc_level *level, sc_pos pos, sc_state state) {
    sc_set_block(level, pos, sc_state_with_powered(state, !sc_state_is_powered(state)),
                 SC_UPDATE_NEIGHBOURS);
    update_neighbours(level, pos, state);
}

// The game names no source for a lever's game event, even if a player pulls it.
static void pull(sc_level *level, sc_pos pos, sc_state state) {
    bool is_on = !sc_state_is_powered(state);
    toggle(level, pos, state);
    sc_block_sound(level, pos, NULL, "block.lever.click", 0.3F, is_on ? 0.6F : 0.5F);
    sc_block_game_event(level,
                        is_on ? SC_GAME_EVENT_BLOCK_ACTIVATE : SC_GAME_EVENT_BLOCK_DEACTIVATE, pos,
                        NULL, SC_AIR);
}

static bool use_lever(sc_level *level, const sc_click *click, sc_state state) {
    pull(level, click->pos, state);
    return true;
}

static void blow_lever(sc_level *level, sc_pos pos, sc_state state, const sc_explosion *explosion,
                       bool triggers) {
    if (triggers)
        pull(level, pos, state);
}

static bool is_stone(sc_state state) {
    return sc_state_is(state, SC_BLOCK_STONE_BUTTON) ||
           sc_state_is(state, SC_BLOCK_POLISHED_BLACKSTONE_BUTTON);
}

static void press(sc_level *level, sc_pos pos, sc_state state, const sc_entity *player) {
    if (sc_state_is_powered(state))
        return;
    toggle(level, pos, state);
    sc_schedule_block(level, pos, state,
                      is_stone(state) ? STONE_BUTTON_TICKS : WOODEN_BUTTON_TICKS);
    sc_announce_switch(level, pos, state, true, player);
}

static bool use_button(sc_level *level, const sc_click *click, sc_state state) {
    press(level, click->pos, state, click->player);
    return true;
}

static void blow_button(sc_level *level, sc_pos pos, sc_state state, const sc_explosion *explosion,
                        bool triggers) {
    if (triggers)
        press(level, pos, state, NULL);
}

static const sc_entity *arrow_in(sc_level *level, sc_pos pos, sc_state state) {
    sc_box outline = sc_boxes[sc_shapes[sc_state_outline[state]].first_box];
    SC_EACH_ENTITY (entity, level, sc_box_move(outline, sc_corner_of(pos))) {
        if (entity->kind == SC_KIND_ARROW)
            return entity;
    }
    return NULL;
}

// An arrow or a trident presses a wooden button, and holds it down for as long as it is there.
static void check_pressed(sc_level *level, sc_pos pos, sc_state state) {
    const sc_entity *arrow = is_stone(state) ? NULL : arrow_in(level, pos, state);
    if ((arrow != NULL) != sc_state_is_powered(state)) {
        toggle(level, pos, state);
        sc_announce_switch(level, pos, state, arrow != NULL, arrow);
    }
    if (arrow)
        sc_schedule_block(level, pos, state, WOODEN_BUTTON_TICKS);
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    if (sc_state_is_powered(state))
        check_pressed(level, pos, state);
}

static void entity_inside(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity,
                          bool is_there) {
    if (!sc_state_is_powered(state))
        check_pressed(level, pos, state);
}

const sc_block_rules sc_lever_rules = {
    .affect_neighbours_after_removal = affect_neighbours_after_removal,
    .update_shape = update_shape,
    .can_survive = can_survive,
    .use = use_lever,
    .on_explosion_hit = blow_lever,
};

const sc_block_rules sc_button_rules = {
    .affect_neighbours_after_removal = affect_neighbours_after_removal,
    .update_shape = update_shape,
    .can_survive = can_survive,
    .tick = tick,
    .use = use_button,
    .entity_inside = entity_inside,
    .on_explosion_hit = blow_button,
};
