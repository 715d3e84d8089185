// The items that a player lets go of.
#pragma once

#include "sim/level/entities.h"

// How a stack leaves a player.
typedef enum {
    SC_THROW_AHEAD,     // the way that it looks, as when its inventory has no room
    SC_THROW_FROM_HAND, // the same, and the item remembers who threw it
    SC_THROW_AROUND,    // in a random direction, as when it dies
} sc_throw_kind;

// Spawns the stack as an item just below the player's eyes. Returns NULL for an empty stack.
sc_entity *sc_throw_stack(sc_entity *player, sc_stack stack, sc_throw_kind kind);

// Puts a stack back in the player's inventory, and throws what does not fit, even in creative mode
// (the game's placeItemBackInInventory).
void sc_return_to_inventory(sc_entity *player, sc_stack stack);
