// Candles. An item lights them in fire/fire.c.
//
// Unverified: a recording checks lighting by projectiles, but none checks putting a candle out.
#include "sim/blocks/building/candle.h"

// A candle needs its support only to be placed.
static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    return sc_has_center_support(view, pos, SC_DOWN);
}

void sc_extinguish_candle(sc_level *level, sc_pos pos, sc_state state, const sc_entity *player) {
    sc_set_block(level, pos, sc_state_with_flag(state, SC_PROPERTY_LIT, false),
                 SC_UPDATE_NEIGHBOURS);
    sc_block_sound(level, pos, NULL, "block.candle.extinguish", 1, 1);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, pos, player, SC_AIR);
}

void sc_light_candle_by_projectile(sc_level *level, sc_pos pos, sc_state state, sc_direction face,
                                   const sc_entity *projectile) {
    if (sc_is_on_fire(projectile) && !sc_state_has(state, SC_HAS_FLUID))
        sc_set_block(level, pos, sc_state_with_flag(state, SC_PROPERTY_LIT, true),
                     SC_UPDATE_NEIGHBOURS);
}

void sc_blow_out_candle(sc_level *level, sc_pos pos, sc_state state, const sc_explosion *explosion,
                        bool triggers) {
    if (triggers && sc_state_test(state, SC_PROPERTY_LIT))
        sc_extinguish_candle(level, pos, state, NULL);
}

static sc_use_result use_item_on(sc_level *level, const sc_click *click, sc_state state) {
    if (sc_held_stack(click)->count || !sc_may_build(click) ||
        !sc_state_test(state, SC_PROPERTY_LIT))
        return SC_USE_TRY_EMPTY_HAND;
    sc_extinguish_candle(level, click->pos, state, click->player);
    return SC_USE_DONE;
}

const sc_block_rules sc_candle_rules = {.can_survive = can_survive,
                                        .use_item_on = use_item_on,
                                        .on_projectile_hit = sc_light_candle_by_projectile,
                                        .on_explosion_hit = sc_blow_out_candle};
