// The table through which a handle finds its entity. A server has one for all of its levels.
//
// A handle is the index of a slot and a generation. Each entity gets a generation that no other has
// had, so a handle to one that is gone does not fit the slot any more, whoever holds the slot next.
#pragma once

#include "sim/base/list.h"
#include "sim/level/rules.h"

#include <simctl/entity_handle.h>

// One entry of the table. The free ones form a linked list.
typedef struct {
    sc_entity *entity;
    uint32_t generation; // 0 while the slot is free
    uint32_t next_free;  // while it is, the index of the next free slot plus one, or 0
} sc_entity_slot;

// The table. Start from {0}, and give `slots` an owner.
typedef struct {
    SC_LIST(sc_entity_slot) slots;
    uint32_t first_free; // the index of a free slot plus one, or 0
    uint32_t last_generation;
} sc_entity_handles;

// Gives the entity a slot, and returns its handle.
sc_entity_handle sc_add_entity_handle(sc_entity_handles *handles, sc_entity *entity);

// Frees the slot of a live handle. That handle and all its copies are stale from then on.
void sc_remove_entity_handle(sc_entity_handles *handles, sc_entity_handle handle);

// Returns the entity, or NULL if the handle is stale or was never given to one.
static inline sc_entity *sc_entity_of_handle(const sc_entity_handles *handles,
                                             sc_entity_handle handle) {
    if (handle.index >= handles->slots.count)
        return NULL;
    const sc_entity_slot *slot = &handles->slots.items[handle.index];
    return slot->generation == handle.generation ? slot->entity : NULL;
}
