// The compiled-in table of each item's default components. scripts/tables writes it at build time.
#pragma once

#include "sim/data/items.h"

// Each distinct set, as an SNBT compound whose keys are short names. An @ stands for the item's
// name, so that plain items can share a set.
extern const char *const sc_default_component_texts[];

// The index among those of each item's set in each version.
extern const uint16_t sc_default_component_numbers[SC_GAMES][SC_ITEM_COUNT];
