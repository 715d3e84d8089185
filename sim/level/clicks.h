// What a click does to the hand and the inventory of whoever made it.
#pragma once

#include "sim/level/entities.h"

// Returns the stack in the hand that made the click.
static inline sc_stack *sc_held_stack(const sc_click *click) {
    sc_inventory *inventory = click->inventory;
    return &inventory->slots[click->is_offhand ? SC_OFFHAND_SLOT : inventory->selected];
}

// Returns whether the click was made in creative mode.
static inline bool sc_is_creative(const sc_click *click) {
    return click->inventory->game_mode == SC_CREATIVE;
}

// Returns whether the game mode lets the click change blocks (the game's mayBuild).
static inline bool sc_may_build(const sc_click *click) {
    return click->inventory->game_mode <= SC_SURVIVAL;
}

// Takes one item from the hand, unless the player is in creative mode.
static inline void sc_use_up_held(const sc_click *click) {
    sc_stack_split(sc_held_stack(click), sc_is_creative(click) ? 0 : 1);
}

// Does the same, and returns that one item.
static inline sc_stack sc_take_one_held(const sc_click *click) {
    sc_stack one = sc_stack_with_count(*sc_held_stack(click), 1);
    sc_use_up_held(click);
    return one;
}

// Puts a stack in the clicker's inventory, and drops what does not fit.
void sc_give_to_clicker(sc_level *level, const sc_click *click, sc_stack stack);

// Swaps one held item for `result`, as when a bucket is filled (the game's createFilledResult).
void sc_exchange_held(sc_level *level, const sc_click *click, sc_stack result);

// Wears the held item down by that much, unless the player is in creative mode. It may break.
void sc_wear_held(sc_level *level, const sc_click *click, int32_t amount);
