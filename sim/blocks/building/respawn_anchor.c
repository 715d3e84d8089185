// A respawn anchor is charged with glowstone. Using a charged one sets the player's spawn point, or
// blows it up in a dimension where anchors do not work.
#include "sim/blocks/building/respawn_anchor.h"

#include "sim/explosion/explosion.h"
#include "sim/level/player_state.h"

enum { ANCHOR_CHARGES = 4 };

static int analog_output(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    return sc_state_get(state, SC_PROPERTY_CHARGES) * SC_FULL_POWER / ANCHOR_CHARGES;
}

// Water counts if it is above the anchor, or at its side and able to flow in.
static bool is_under_water(sc_level *level, sc_pos pos) {
    bool is_wet = false;
    for (sc_direction side = SC_UP; side < SC_DIRECTIONS; side++) {
        sc_pos next = sc_step(pos, side);
        sc_fluid fluid = sc_state_fluid[sc_get_block(level, next)];
        if (fluid.kind != SC_WATER)
            continue;
        if (side == SC_UP || fluid.source)
            is_wet = true;
        else if (fluid.amount >= 2)
            is_wet |= sc_state_fluid[sc_get_beside(level, next, SC_DOWN)].kind != SC_WATER;
    }
    return is_wet;
}

bool sc_charge_anchor(sc_level *level, sc_pos pos, const sc_entity *user) {
    sc_state state = sc_get_block(level, pos);
    int charges = sc_state_get(state, SC_PROPERTY_CHARGES);
    if (charges == ANCHOR_CHARGES)
        return false;
    state = sc_state_with(state, SC_PROPERTY_CHARGES, charges + 1);
    sc_set_block(level, pos, state, SC_UPDATE_NEIGHBOURS);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, pos, user, state);
    sc_block_sound(level, pos, NULL, "block.respawn_anchor.charge", 1, 1);
    return true;
}

void sc_explode_respawn_point(sc_level *level, sc_pos pos, bool is_wet) {
    sc_vec centre = sc_centre_of(pos);
    sc_explode(level, (sc_explosion){.center = centre,
                                     .radius = 5,
                                     .damage = {.type = "bad_respawn_point", .pos = &centre},
                                     .is_under_water = is_wet,
                                     .decay_rule = SC_RULE_BLOCK_EXPLOSION_DROP_DECAY,
                                     .makes_fire = true});
}

// The main hand leaves the click to glowstone in the other.
static sc_use_result use_item_on(sc_level *level, const sc_click *click, sc_state state) {
    if (sc_state_get(state, SC_PROPERTY_CHARGES) == ANCHOR_CHARGES)
        return SC_USE_TRY_EMPTY_HAND;
    if (sc_held_stack(click)->item != SC_ITEM_GLOWSTONE)
        return click->inventory->slots[SC_OFFHAND_SLOT].item == SC_ITEM_GLOWSTONE
                   ? SC_USE_PASS
                   : SC_USE_TRY_EMPTY_HAND;
    sc_charge_anchor(level, click->pos, click->player);
    sc_use_up_held(click);
    return SC_USE_DONE;
}

static void set_spawn_point(sc_level *level, sc_pos pos, sc_spawn_point *point) {
    sc_global_pos place = sc_global_pos_in(level, pos);
    if (sc_pos_equal(point->place.pos, pos) && strcmp(point->place.dimension, place.dimension) == 0)
        return;
    *point = (sc_spawn_point){.place = place};
    sc_block_sound(level, pos, NULL, "block.respawn_anchor.set_spawn", 1, 1);
}

static bool use(sc_level *level, const sc_click *click, sc_state state) {
    if (sc_state_get(state, SC_PROPERTY_CHARGES) == 0)
        return false;
    if (!level->view.dimension.anchors_work) {
        sc_remove_block(level, click->pos);
        sc_explode_respawn_point(level, click->pos, is_under_water(level, click->pos));
    } else if (click->player) {
        set_spawn_point(level, click->pos, &click->player->player->spawn_point);
    }
    return true;
}

const sc_block_rules sc_respawn_anchor_rules = {
    .analog_output = analog_output, .use_item_on = use_item_on, .use = use};
