// The NBT and the data components of entities and block entities, as loot tables see them. All of
// it is worked out from what they would save, and lasts as long as the run.
#pragma once

#include "sim/loot/context.h"

// These return the NBT of an entity or a block entity, which is NULL for NULL and after an error.
sc_nbt *sc_loot_entity_nbt(const sc_loot_context *context, sc_entity *entity);
sc_nbt *sc_loot_block_entity_nbt(const sc_loot_context *context, sc_block_entity *entity);

// These return the components of one as a compound, with full ids as keys. It may be NULL, and then
// has none.
sc_nbt *sc_entity_components(const sc_loot_context *context, sc_entity *entity);
sc_nbt *sc_block_entity_components(const sc_loot_context *context, sc_block_entity *entity);

// Does the reverse for an entity that is made from a stack: puts the stack's components in the NBT
// of an entity of that type. Returns whether the stack had any for it.
bool sc_put_entity_components(const sc_component_pool *pool, sc_stack stack, sc_entity_type type,
                              sc_nbt *saved, sc_arena *arena);

// Appends what the block offers to a "dynamic" entry of that name.
void sc_list_dynamic_drops(const sc_loot_context *context, const char *name, sc_stacks *stacks);

// Returns the NBT that a field gives as SNBT in a string, or as an object.
sc_nbt *sc_loot_read_nbt(const sc_loot_context *context, const cJSON *field);

// Returns a JSON value as the NBT of a component, or NULL after an error.
sc_nbt *sc_loot_read_component(const sc_loot_context *context, const cJSON *value);
