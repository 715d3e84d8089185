// What the held item does with a right click that the block did not take.
#pragma once

#include "sim/blocks/families.h"
#include "sim/level/clip.h"

// What an item makes of a click (the game's InteractionResult).
typedef enum {
    SC_ITEM_PASSES, // it has nothing to do there, so its use without a block is next
    SC_ITEM_FAILS,
    SC_ITEM_ACTS,
} sc_item_result;

// One way of using an item. It takes from the held stack, or wears it down, itself.
typedef sc_item_result sc_item_use(sc_level *level, const sc_click *click);

// Uses the held item on the clicked block (the game's ItemStack.useOn).
sc_item_result sc_use_item_on(sc_level *level, const sc_click *click);

// Returns whether the item looks for a block of its own along the player's line of sight, as a
// bucket or a boat does.
bool sc_is_aimed_item(sc_item item);

// Uses such an item (the game's Item.use). If `looks` is set, it acts where the click's player
// looks, and otherwise on the clicked block.
sc_item_result sc_use_aimed_item(sc_level *level, const sc_click *click, bool looks);

// Returns whether the held stack may act on a block: always for those who may build, and otherwise
// if a component, "can_place_on" or "can_break", lists the block.
bool sc_may_act_on(sc_level *level, const sc_click *click, sc_pos pos, const char *component);

// Returns whether the clicker may give an entity data that runs commands.
static inline bool sc_is_operator(const sc_click *click) {
    return !click->inventory->lacks_permission;
}

// Returns whether the clicker may use the blocks that run commands.
static inline bool sc_is_game_master(const sc_click *click) {
    return sc_is_creative(click) && sc_is_operator(click);
}

// Returns the point that a click hit.
static inline sc_vec sc_clicked_point(const sc_click *click) {
    return sc_vec_add(sc_corner_of(click->pos), click->cursor);
}

// Plays a sound of any category, at full volume and the usual pitch. `except` may be NULL.
static inline void sc_plain_sound(sc_level *level, sc_vec pos, const sc_entity *except,
                                  const char *sound, const char *category) {
    sc_send_broadcast(level, (sc_broadcast){pos, except, sound, category, .volume = 1, .pitch = 1});
}
