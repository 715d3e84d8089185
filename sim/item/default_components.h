// An item's default components, and what is left of a stack's own once they are taken away.
#pragma once

#include "sim/item/stack.h"

// Returns them as a compound whose keys are short names. It lasts as long as the pool.
const sc_nbt *sc_default_components(sc_component_pool *pool, sc_item item);

// Returns a stack's components, which may be NULL, spelt as the game saves them and without those
// that change nothing about the item, so that equal stacks get equal trees. A name that starts with
// ! marks a removed component.
sc_nbt *sc_canonical_components(sc_component_pool *pool, sc_item item, const sc_nbt *components,
                                sc_arena *arena);
