// The entities of a save that simctl would not write back exactly as it read them. An entity may
// have gone to any chunk of any dimension by the end of a run, so they are looked up by UUID.
#pragma once

#include "sim/data/nbt_edit.h"

// Returns an empty table.
GHashTable *sc_entity_forms_create(void);

// Adds those that differ between a chunk's list as the save has it, and as simctl writes it when it
// has just been loaded. Passengers count as entities of their own.
void sc_entity_forms_add(GHashTable *forms, const sc_nbt *stored, const sc_nbt *loaded);

// Returns a copy of a list of entities in which each of those is as the save has it, but for the
// run's changes.
sc_nbt *sc_entities_with_changes(sc_arena *arena, GHashTable *forms, const sc_nbt *list);
