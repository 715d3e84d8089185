// Dispense behaviour, the game's DispenseItemBehavior: what a dispenser does with each kind of
// item.
#pragma once

#include "sim/blocks/containers/transfer.h"

// The level events of a dispenser's or a dropper's click, of its failing, and of its smoke.
enum { SC_EVENT_DISPENSED = 1000, SC_EVENT_NOT_DISPENSED = 1001, SC_EVENT_SMOKE = 2000 };

// One use of a dispenser or a dropper.
typedef struct {
    sc_container *dispenser;
    sc_level *level;
    sc_pos pos, front;
    sc_direction facing;
    sc_stack *stack; // in the chosen slot
} sc_dispensing;

// What a dispenser does with one kind of item. It changes the stack itself, and returns the level
// event of the sound that the dispenser makes.
typedef int32_t sc_dispense_behaviour(const sc_dispensing *self);

// Throws the stack out of that side of the block as an item entity, as a dropper does.
void sc_eject_item(sc_level *level, sc_pos pos, sc_direction facing, sc_stack stack);

// Throws out one item, which is the behaviour of most.
sc_dispense_behaviour sc_throw_one;

// Does the same for an item that could not be used there. The game then clicks and smokes twice.
sc_dispense_behaviour sc_throw_instead;

// Uses up one item and gains another, as when a bucket is filled. The new item takes the slot if
// that has become empty, or else any other slot, or else is thrown out.
void sc_replace_one_with(const sc_dispensing *self, sc_stack made);

// Uses up one item, and returns SC_EVENT_DISPENSED.
int32_t sc_use_up_one(const sc_dispensing *self);

// Wears the item down, and returns SC_EVENT_DISPENSED.
int32_t sc_wear_dispensed(const sc_dispensing *self, int32_t amount);

// Offers the item to the mobs in front that have a use of their own for it, such as a donkey's for
// a chest. Returns whether one took it.
bool sc_offer_to_mobs(const sc_dispensing *self);

// Puts one item on the first entity in front that can wear it. Returns false if there is none.
bool sc_dispense_equipment(const sc_dispensing *self);

// The behaviours that make an entity or act on one, which dispense_entities.c has.
sc_dispense_behaviour sc_dispense_shot, sc_dispense_minecart, sc_dispense_boat,
    sc_dispense_armour_stand, sc_dispense_spawn_egg, sc_dispense_tnt, sc_dispense_chest,
    sc_dispense_brush;

// The behaviours that act on the block in front, which dispense_on_blocks.c has.
sc_dispense_behaviour sc_dispense_full_bucket, sc_dispense_empty_bucket, sc_dispense_bottle,
    sc_dispense_potion, sc_dispense_bone_meal, sc_dispense_flint_and_steel, sc_dispense_shears,
    sc_dispense_shulker_box, sc_dispense_glowstone, sc_dispense_honeycomb, sc_dispense_pumpkin,
    sc_dispense_wither_skull;

// Dispenses one item from the slot, or only throws it out for a dropper. Returns what should be
// left in the slot.
sc_stack sc_dispense(sc_container *dispenser, int slot);
