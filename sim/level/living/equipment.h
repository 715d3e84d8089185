// What a living entity holds and wears.
#pragma once

#include "sim/level/living/living.h"

// Returns the stack in a slot. A player's is in its inventory.
sc_stack *sc_equipment(const sc_entity *entity, sc_equipment_slot slot);

// Puts a stack in a slot, with the sound and the game event of that (the game's setItemSlot).
void sc_equip(sc_entity *entity, sc_equipment_slot slot, sc_stack stack);

// Returns the slot in which the entity would wear the stack, which is the main hand if there is
// none.
sc_equipment_slot sc_slot_for(const sc_entity *entity, sc_stack stack);

// Returns whether a slot group of the packs, such as "armor" or "any", has that slot.
bool sc_slot_group_has(const char *group, sc_equipment_slot slot);

// The names of the slots, as the packs and NBT spell them.
extern const char *const sc_slot_names[SC_EQUIPMENT_SLOTS];

// Returns whether the entity has that slot (the game's canUseSlot).
bool sc_can_use_slot(const sc_entity *entity, sc_equipment_slot slot);

// Returns whether the stack's `equippable` component lets the entity wear it in that slot.
bool sc_is_equippable_in(const sc_entity *entity, sc_stack stack, sc_equipment_slot slot);

// Plays the sound and posts the game event of a slot's having changed from `old` (onEquipItem).
void sc_announce_equipment(sc_entity *entity, sc_equipment_slot slot, sc_stack old);
