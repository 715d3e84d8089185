// What a player has open. The rules of menus are in sim/blocks/containers/menus.
#pragma once

#include "sim/base/position.h"
#include "sim/item/stack.h"

// Where a menu's own slots are.
typedef enum {
    SC_MENU_INVENTORY, // none is open, so a click goes to the player's own screen
    SC_MENU_BLOCK,
    SC_MENU_VEHICLE,
    SC_MENU_ENDER_CHEST,
    SC_MENU_CRAFTING_TABLE,
    SC_MENU_UNMODELLED, // a lectern's or a cartography table's, which takes no clicks
    SC_MENU_BEACON,     // its payment is in the first slot of the grid
    // The workstations, whose inputs are in the first slots of the grid.
    SC_MENU_STONECUTTER,
    SC_MENU_SMITHING_TABLE,
    SC_MENU_GRINDSTONE,
    SC_MENU_ANVIL,
    SC_MENU_ENCHANTING_TABLE,
    SC_MENU_LOOM,
} sc_menu_kind;

// The most slots that a menu has, which is a double chest's, and the size of a crafting grid.
enum { SC_MAX_MENU_SLOTS = 90, SC_MENU_GRID_SLOTS = 9 };

// The longest name that an anvil takes, in UTF-16 units. Each of those is at most 3 bytes of UTF-8.
enum { SC_MAX_ITEM_NAME = 50 };

// The game's AbstractContainerMenu. One that is all zero is the player's own screen.
typedef struct {
    sc_menu_kind kind;
    int32_t opened_count; // how many it has opened, from which the game numbers them
    int32_t dimension;    // the sc_dimension_role of the level that it is in
    int32_t block_count;  // 2 for a double chest, and 0 for no block
    sc_pos pos[2];
    int64_t arrival[2]; // of the block entities there, which tells them from any that replace them
    int32_t vehicle_id;
    sc_stack carried;                  // on the cursor
    sc_stack grid[SC_MENU_GRID_SLOTS]; // row by row, 3 to a row even where only 2 are shown

    int32_t choice;      // the recipe of a stonecutter or the pattern of a loom, or -1
    int32_t bookshelves; // round an enchanting table, when its slots last changed
    int64_t sounded_at;  // the game time when taking a result last played a sound
    char name[3 * SC_MAX_ITEM_NAME + 1]; // what has been typed at an anvil

    // A drag, which spreads the carried stack over slots (the game's quick craft).
    bool is_dragging;
    int32_t drag_kind;
    bool is_dragged_over[SC_MAX_MENU_SLOTS];
} sc_menu;
