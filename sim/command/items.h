// The slots that the item and loot commands name.
#pragma once

#include "sim/blocks/containers/containers.h"
#include "sim/command/call.h"

// One slot number, and those of the targeted containers that have such a slot.
typedef struct {
    sc_container *containers; // in the call's arena
    size_t count;
    sc_entity **holders; // the living entities that have it
    size_t holder_count;
    int slot; // by the game's numbers, in which a hand is 98 or 99, for example
} sc_slot_targets;

// Reads "block POS SLOT" or "entity TARGETS SLOT". A block without that slot is an error, but an
// entity without it is skipped.
sc_slot_targets sc_read_slots(sc_command_call *call);

// Puts a stack in a living entity's slot, and returns false if it has no such slot or refuses.
bool sc_set_held_slot(sc_entity *holder, int slot, sc_stack stack);
