// The slots that the item and loot commands name.
#pragma once

#include "sim/blocks/containers/containers.h"
#include "sim/command/call.h"

// One slot number, and those of the targeted containers that have such a slot.
typedef struct {
    sc_container *containers; // in the call's arena
    size_t count;
    int slot;
} sc_slot_targets;

// Reads "block POS SLOT" or "entity TARGETS SLOT". A block without that slot is an error, but an
// entity without it is skipped.
sc_slot_targets sc_read_slots(sc_command_call *call);
