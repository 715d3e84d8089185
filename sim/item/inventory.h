// A player's inventory and game mode. A session can also click with no player in the world, and
// then uses an inventory that the server keeps.
#pragma once

#include "sim/item/codec.h"
#include "sim/item/menu_state.h"

// The hotbar comes first, and then the rest of the storage. After those come the armour from feet
// to head, the off hand, the body and the saddle.
enum { SC_HOTBAR_SLOTS = 9, SC_STORAGE_SLOTS = 36, SC_OFFHAND_SLOT = 40, SC_INVENTORY_SLOTS = 43 };

// The size of an ender chest.
enum { SC_ENDER_CHEST_SLOTS = 27 };

// The game modes. Creative is first because it is a session's default.
typedef enum { SC_CREATIVE, SC_SURVIVAL, SC_ADVENTURE, SC_SPECTATOR } sc_game_mode;

// How many there are, and their names.
enum { SC_GAME_MODES = SC_SPECTATOR + 1 };
extern const char *const sc_game_mode_names[SC_GAME_MODES];

// Reads or writes a game mode, by the game's number for it.
void sc_game_mode_field(const sc_codec *codec, const char *name, sc_game_mode *mode);

// The game's Inventory, with the game mode that decides whether using an item uses it up.
typedef struct {
    sc_stack slots[SC_INVENTORY_SLOTS];
    int32_t selected; // the hotbar slot that is in the main hand
    sc_game_mode game_mode;
    sc_stack ender_chest[SC_ENDER_CHEST_SLOTS];
    sc_menu menu;
    int32_t enchantment_seed; // decides what an enchanting table offers
    bool lacks_permission;    // its player is no operator, as in a recording; a session's all are
} sc_inventory;

// Returns the first empty slot of the storage, or -1.
int sc_inventory_free_slot(const sc_inventory *inventory);

// Returns the slot that would take some of the stack first, or -1 if none has room.
int sc_inventory_slot_for(const sc_inventory *inventory, sc_stack stack);

// Moves as much of the stack into the inventory as fits, and returns whether none is left. In
// creative mode, what does not fit is destroyed.
bool sc_inventory_add(sc_inventory *inventory, sc_stack *stack);

// Returns whether any slot holds that item with those components.
bool sc_inventory_contains(const sc_inventory *inventory, sc_stack stack);
