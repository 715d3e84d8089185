// Menus: opening and closing them, and clicking their slots.
//
// Whoever uses a menu is described by an sc_click, of which only the inventory and the player
// matter. So a session's hand, which belongs to no player, can use one too.
#pragma once

#include "sim/blocks/families.h"

// What a click on a slot does (the game's ContainerInput).
typedef enum {
    SC_CLICK_PICKUP,     // button 0 or 1: a left or a right click
    SC_CLICK_QUICK_MOVE, // a shift-click
    SC_CLICK_SWAP,       // the button is a slot of the hotbar, or SC_OFFHAND_SLOT
    SC_CLICK_CLONE,
    SC_CLICK_THROW,       // button 0 throws one item, and 1 the stack
    SC_CLICK_QUICK_CRAFT, // a stage of a drag
    SC_CLICK_PICKUP_ALL,  // a double click
    SC_SLOT_CLICK_KINDS,
} sc_slot_click_kind;

// Their names, as the game spells them but in lower case.
extern const char *const sc_slot_click_names[SC_SLOT_CLICK_KINDS];

// The slot of a click outside the menu's window.
enum { SC_OUTSIDE_MENU = -999 };

// One click. Slots are numbered as in the game: the menu's own, the storage, and then the hotbar.
typedef struct {
    int32_t slot, button;
    sc_slot_click_kind kind;
} sc_slot_click;

// Returns whether a click on the block opens a menu.
bool sc_opens_menu(const sc_level *level, sc_state state);

// Opens the slots of a minecart or a boat.
void sc_open_vehicle(sc_level *level, const sc_click *user, sc_entity *vehicle);

// Closes what is open, and gives back the items on the cursor and in a crafting grid.
void sc_close_menu(sc_level *level, const sc_click *user);

// Closes the menu if what it shows has gone, or is out of the player's reach.
void sc_check_menu(sc_level *level, const sc_click *user);

// Returns whether the menu takes a click or a button now. A player's that is no longer valid stays
// open until its next tick, and the hand's is closed at once.
bool sc_may_work_in_menu(sc_level *level, const sc_click *user);

// Returns whether the owner of that inventory counts among the container's openers.
bool sc_is_opener(const sc_inventory *inventory, const sc_level *level,
                  const sc_block_entity *container);

// Clicks a slot of the menu that is open, or else of the player's own screen.
void sc_click_slot(sc_level *level, const sc_click *user, sc_slot_click click);

// Presses a button of the menu that is open, by the game's number for it.
void sc_press_menu_button(sc_level *level, const sc_click *user, int32_t button);

// Types a name at the anvil that is open. One that is too long is ignored.
void sc_rename_in_menu(sc_level *level, const sc_click *user, const char *name);

// Spends the payment in the beacon that is open on two effects, as sc_set_beacon_effects takes
// them.
void sc_pay_beacon(sc_level *level, const sc_click *user, int primary, int secondary);

// Enables or disables an empty slot of the crafter that is open.
void sc_set_crafter_slot(sc_level *level, const sc_click *user, int32_t slot, bool is_enabled);

// Reads or writes a menu, for a snapshot.
void sc_menu_fields(const sc_codec *codec, sc_menu *menu);
