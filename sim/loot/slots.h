// The slots of entities, block entities and items, by the names that commands and packs give them.
#pragma once

#include "sim/loot/context.h"

// Appends the stacks, empty or not, in those of an entity's slots that a name such as "hotbar.0" or
// "armor.*" covers. An unknown name is reported at `node`.
void sc_list_entity_slots(const sc_loot_context *context, const cJSON *node, const char *name,
                          sc_entity *entity, sc_stacks *stacks);

// Appends the stacks that a slot source provides.
void sc_list_slot_source(const sc_loot_context *context, const cJSON *source, sc_stacks *stacks);

// Returns the name of the component that the object's "component" says holds items.
const char *sc_read_contents_component(const sc_loot_context *context, const cJSON *object);

// Appends the stacks in such a component, which may be NULL. For "container", that includes the
// empty slots up to the last that is filled.
void sc_list_contents(const sc_loot_context *context, const sc_nbt *component, sc_stacks *stacks);
