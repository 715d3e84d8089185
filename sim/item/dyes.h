// Mixing dyes, as for leather armour.
#pragma once

#include "sim/item/stack.h"

// Returns the colour that a list of colours, which must not be empty, mixes to.
int32_t sc_mix_colours(const sc_nbt *colours);
