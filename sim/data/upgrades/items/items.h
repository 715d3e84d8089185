// What the files that upgrade item stacks share.
#pragma once

#include "sim/data/upgrades/steps.h"

// The version that replaced a stack's `tag` by components.
enum { SC_COMPONENTS_VERSION = 3818 };

// The `until` of a place whose data the game keeps as it is when it loads and saves an item.
enum { SC_KEPT_UNREAD = SC_AFTER_ALL_STEPS - 1 };

// The ids of the items that hold a potion.
#define SC_POTION_ITEMS "potion splash_potion lingering_potion tipped_arrow"

// Turns a stack's `Count` and `tag` into `count` and `components`.
void sc_tag_to_components(sc_upgrade *upgrade, sc_nbt *stack);

// These reshape one part of a `tag`, in place, as the component that it becomes.
void sc_reshape_enchantments(sc_upgrade *upgrade, sc_nbt *list);
void sc_reshape_block_predicate(sc_upgrade *upgrade, sc_nbt *text);
void sc_reshape_block_state(sc_upgrade *upgrade, sc_nbt *properties);
void sc_reshape_modifier(sc_upgrade *upgrade, sc_nbt *modifier);
void sc_reshape_slot(sc_upgrade *upgrade, sc_nbt *stack);
void sc_reshape_decorations(sc_upgrade *upgrade, sc_nbt *list);
void sc_reshape_explosion(sc_upgrade *upgrade, sc_nbt *explosion);

// Gives each page in a book's `tag` the form {raw, filtered}.
void sc_reshape_book(sc_upgrade *upgrade, sc_nbt *tag);

// Takes out a stack's components that its item has by default.
void sc_omit_default_components(sc_upgrade *upgrade, sc_nbt *stack);
