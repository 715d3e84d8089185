// Cakes and candle cakes. A comparator reads two for each slice that is left.
//
// Unverified: a recording checks lighting by projectiles, but none checks eating.
#include "sim/blocks/building/candle.h"
#include "sim/level/living/food.h"

enum { CAKE_SLICES = 7 };

static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    return sc_state_has(sc_view_beside(view, pos, SC_DOWN), SC_IS_SOLID);
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    return change.toward != SC_DOWN || can_survive(view, change.pos, change.state) ? change.state
                                                                                   : SC_AIR;
}

static int analog_output(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    return (CAKE_SLICES - sc_state_get(state, SC_PROPERTY_BITES)) * 2;
}

// The block table lists the candles and the cakes with a candle in the same order of colours.
static sc_use_result add_candle(sc_level *level, const sc_click *click, sc_state state) {
    sc_state candle = sc_default_state(sc_items[sc_held_stack(click)->item].block);
    if (sc_family_of(candle) != SC_FAMILY_CANDLE || sc_state_get(state, SC_PROPERTY_BITES) > 0)
        return SC_USE_TRY_EMPTY_HAND;
    sc_use_up_held(click);
    sc_block_sound(level, click->pos, NULL, "block.cake.add_candle", 1, 1);
    sc_set_block(level, click->pos,
                 sc_default_state(
                     (sc_block)(sc_state_block[candle] - SC_BLOCK_CANDLE + SC_BLOCK_CANDLE_CAKE)),
                 SC_UPDATE_NEIGHBOURS);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, click->pos, click->player, SC_AIR);
    return SC_USE_DONE;
}

static sc_use_result use_item_on(sc_level *level, const sc_click *click, sc_state state) {
    sc_item item = sc_held_stack(click)->item;
    if (sc_state_is(state, SC_BLOCK_CAKE))
        return add_candle(level, click, state);
    if (item == SC_ITEM_FLINT_AND_STEEL || item == SC_ITEM_FIRE_CHARGE)
        return SC_USE_PASS;
    // The candle is in the upper half of the block.
    if (item || click->cursor.y <= 0.5 || !sc_state_test(state, SC_PROPERTY_LIT))
        return SC_USE_TRY_EMPTY_HAND;
    sc_extinguish_candle(level, click->pos, state, click->player);
    return SC_USE_DONE;
}

// A hand that belongs to no player is never hungry, so it eats only in creative mode.
static bool eat(sc_level *level, const sc_click *click, sc_state state) {
    if (click->player ? !sc_can_eat(click->player) : !sc_is_creative(click))
        return false;
    if (click->player)
        sc_feed(click->player, 2, 2 * 0.1F * 2);
    sc_block_game_event(level, SC_GAME_EVENT_EAT, click->pos, click->player, SC_AIR);
    int bites = sc_state_get(state, SC_PROPERTY_BITES) + 1;
    if (bites < CAKE_SLICES) {
        sc_set_block(level, click->pos,
                     sc_state_with(sc_default_state(SC_BLOCK_CAKE), SC_PROPERTY_BITES, bites),
                     SC_UPDATE_NEIGHBOURS);
    } else {
        sc_remove_block(level, click->pos);
        sc_block_game_event(level, SC_GAME_EVENT_BLOCK_DESTROY, click->pos, click->player, SC_AIR);
    }
    if (!sc_state_is(state, SC_BLOCK_CAKE))
        sc_drop_loot(level, click->pos, state);
    return true;
}

const sc_block_rules sc_cake_rules = {.update_shape = update_shape,
                                      .can_survive = can_survive,
                                      .analog_output = analog_output,
                                      .use_item_on = use_item_on,
                                      .use = eat,
                                      .on_projectile_hit = sc_light_candle_by_projectile,
                                      .on_explosion_hit = sc_blow_out_candle};
