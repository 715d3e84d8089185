// The slots of an open menu: where each keeps its stack, and what it lets a player do.
#pragma once

#include "sim/blocks/containers/containers.h"

// A short-lived view of the menu that someone has open.
typedef struct {
    sc_level *level;
    const sc_click *user;
    sc_menu *menu;
    sc_container container; // of a block or a vehicle; else its size is 0
    int storage;            // the first of the 36 slots that show the inventory
    int count;
    const struct sc_workstation *workstation; // or NULL
} sc_menu_view;

// Returns the container that a menu shows. Its size is 0 if there is none, or if it has gone.
sc_container sc_menu_container(sc_level *level, const sc_menu *menu);

// Returns the view of what the user has open.
sc_menu_view sc_view_menu(sc_level *level, const sc_click *user);

// Names working in the menu as unsupported if no pack has recipes.
void sc_expect_recipes(sc_menu_view *view);

// Returns the stack that a slot shows.
sc_stack sc_menu_stack(sc_menu_view *view, int slot);

// Replaces the stack in a slot.
void sc_menu_set(sc_menu_view *view, int slot, sc_stack stack);

// Returns whether the slot shows what a crafting grid or a workstation makes.
bool sc_is_result_slot(const sc_menu_view *view, int slot);

// These return whether a player may put that stack in the slot, and take from it.
bool sc_menu_may_place(sc_menu_view *view, int slot, sc_stack stack);
bool sc_menu_may_take(sc_menu_view *view, int slot);

// Returns how many of such a stack the slot holds.
int sc_menu_limit(const sc_menu_view *view, int slot, sc_stack stack);

// Does what follows from a player's having taken from a slot, such as using up ingredients.
void sc_menu_taken(sc_menu_view *view, int slot);

// Throws a stack from the menu into the world.
void sc_menu_throw(sc_menu_view *view, sc_stack stack);

// Moves what fits of a slot's stack to the other part of the menu, as a shift-click does. Returns
// whether any moved.
bool sc_menu_quick_move(sc_menu_view *view, int slot);
