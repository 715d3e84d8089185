// The game's Container: anything that holds items, seen as a row of slots. It may be a block, a
// double chest or a vehicle.
#pragma once

#include "sim/blocks/families.h"
#include "sim/loot/container_loot.h"
#include "sim/loot/item_numbers.h"

// A short-lived view of a container, passed by value. A size of 0 means that there is none.
typedef struct {
    sc_level *level;
    int size;
    sc_pos pos;
    sc_state state;             // The block at `pos`, or air for a vehicle.
    sc_block_entity *owners[2]; // These hold the slots. Only a double chest has a second.
    sc_entity *vehicle;         // The minecart or boat that holds the slots, or NULL.
    bool is_vehicle_sealed;     // The vehicle may still have a loot table to roll.
    sc_stack composter_slot; // A composter has no block entity, so its slot lasts for one transfer.
} sc_container;

// The `level` of a composter that takes no more items, and of one whose bone meal is ready.
enum { SC_COMPOSTER_FULL = 7, SC_COMPOSTER_READY = 8 };

// The values of a chest's `type`.
enum { SC_SINGLE_CHEST, SC_LEFT_CHEST, SC_RIGHT_CHEST };

// Returns the `type` of the half that pairs with a left or a right half.
static inline int sc_other_chest_half(int type) {
    return SC_LEFT_CHEST + SC_RIGHT_CHEST - type;
}

// Returns the direction from one half of a double chest to the other.
static inline sc_direction sc_chest_partner(sc_state state) {
    return sc_state_get(state, SC_PROPERTY_TYPE) == SC_LEFT_CHEST
               ? sc_clockwise(sc_facing(state))
               : sc_anticlockwise(sc_facing(state));
}

// Return the number of slots that a block or an entity has, or 0 if it is not a container.
int sc_block_slot_count(sc_state state);
int sc_entity_slot_count(const sc_entity *entity);

// Returns the container of a minecart or a boat.
sc_container sc_vehicle_container(sc_level *level, sc_entity *vehicle);

// Returns only that block's own slots, as commands see them.
sc_container sc_block_container(sc_level *level, sc_pos pos);

// Returns the block's container as a hopper sees it, which includes both halves of a double chest
// and the slot of a composter.
sc_container sc_container_at(sc_level *level, sc_pos pos);

// Returns the container of the block at `pos`. If there is none, it chooses among the vehicles
// within half a block of `point`, with a draw from the level's generator.
sc_container sc_container_near(sc_level *level, sc_pos pos, sc_vec point);

// Returns what sc_container_at does, but leaves its loot tables for the caller to roll.
sc_container sc_sealed_container_at(sc_level *level, sc_pos pos);

// Returns whether a conductor or a sitting cat on top keeps that half of a chest shut.
bool sc_is_chest_blocked(sc_level *level, sc_pos pos);

// Returns where a slot's stack is kept. A write through this pointer updates nothing. A vehicle and
// the second half of a chest roll their loot tables only when one of their slots is reached.
static inline sc_stack *sc_slot(sc_container *container, int slot) {
    if (slot >= SC_MAX_SLOTS) {
        sc_unpack_loot(container->level, container->owners[1], NULL);
        return &container->owners[1]->slots[slot - SC_MAX_SLOTS];
    }
    if (container->owners[0])
        return &container->owners[0]->slots[slot];
    if (!container->vehicle)
        return &container->composter_slot;
    if (G_UNLIKELY(container->is_vehicle_sealed))
        sc_unpack_vehicle_loot(container->vehicle, NULL);
    return &sc_as_vehicle(container->vehicle)->slots[slot];
}

// The next three are the game's setItem, removeItem and setChanged. Which of them update
// comparators differs by the kind of container, and machines can tell the difference.
//
// This one replaces the stack in a slot.
void sc_container_put(sc_container *container, int slot, sc_stack stack);

// Removes up to `count` items from a slot, and returns them.
sc_stack sc_container_take(sc_container *container, int slot, int count);

// Ends a change to the contents, and updates the comparators that read the container.
void sc_container_changed(sc_container *container);

// Returns the analog output of a container: 0 if it is empty, and otherwise 1 to 15 by how full its
// slots are on average.
int sc_container_signal(sc_container *container);

// The `analog_output` hook of a container that a comparator reads by its fullness.
int sc_container_analog_output(sc_level *level, sc_pos pos, sc_state state, sc_direction side);

// The `block_entity_fields` hook that loads and saves a container's items.
void sc_container_fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity);

// The `pre_remove_side_effects` hook that drops a container's items. A shulker box keeps them.
void sc_container_ending(sc_level *level, sc_block_entity *entity);

// The `affect_neighbours_after_removal` hook that updates the comparators which were reading a
// container.
void sc_container_removed(sc_level *level, sc_pos pos, sc_state old, bool moved);

// What sc_container_put does for the three blocks that react to a slot being set.
void sc_furnace_put(sc_level *level, sc_block_entity *furnace, int slot, sc_stack stack);
void sc_jukebox_put(sc_level *level, sc_block_entity *jukebox, sc_stack stack);
void sc_bookshelf_put(sc_level *level, sc_block_entity *bookshelf, int slot, sc_stack stack);

// Returns whether a chiseled bookshelf takes the stack.
bool sc_is_shelved_book(sc_level *level, sc_stack stack);

// Returns the slot that a click hits on the front of a shelf or a bookshelf, which has rows of
// three, or -1 for a click on another face.
int sc_clicked_slot(const sc_click *click, sc_state state, int rows);

// Returns the kind of recipe that a furnace, a smoker or a blast furnace cooks.
sc_recipe_kind sc_cooking_kind(sc_state state);

// Drops the experience for what a furnace has cooked, as when a player takes from its output.
void sc_furnace_pop_experience(sc_level *level, sc_block_entity *furnace, sc_vec pos);

// Spawns an item just above a block, up to 0.35 blocks off its centre, as a jukebox does.
void sc_pop_item_on_top(sc_level *level, sc_pos pos, sc_stack stack);

// Empties a ready composter, or composts the item that was put in the slot of any other.
void sc_composter_changed(sc_container *composter);

// Names a foreign item as unsupported at the container.
void sc_note_foreign_item_in(const sc_container *container, sc_stack stack);

// Does so if the stack's item is foreign, for a rule that needs to know what it is or how it
// stacks.
static inline void sc_touch_slot(const sc_container *container, sc_stack stack) {
    if (G_UNLIKELY(stack.item == SC_ITEM_FOREIGN))
        sc_note_foreign_item_in(container, stack);
}
