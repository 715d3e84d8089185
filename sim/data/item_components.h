// The compiled-in table of each item's default components. scripts/tables writes it at build time.
#pragma once

#include "sim/data/items.h"
#include "sim/data/nbt.h"

// Each distinct set, as an SNBT compound whose keys are short names. An @ stands for the item's
// name, so that plain items can share a set.
extern const char *const sc_default_component_texts[];

// The index among those of each item's set in each version.
extern const uint16_t sc_default_component_numbers[SC_GAMES][SC_ITEM_COUNT];

// Returns an item's set as a compound.
const sc_nbt *sc_read_default_components(sc_arena *arena, const sc_game *game, sc_item item);

// Returns whether the game would read `own` as the same value as `usual`. It takes a number of any
// type, and an id with no namespace.
bool sc_reads_as(const sc_nbt *own, const sc_nbt *usual);
