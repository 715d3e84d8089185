// Choosing a beacon's effects.
#pragma once

#include "sim/blocks/families.h"

// Stands for no effect, where an sc_effect_type is expected.
enum { SC_NO_BEACON_EFFECT = -1 };

// Sets both effects. Returns false, and changes nothing, unless its pyramid allows them.
bool sc_set_beacon_effects(sc_level *level, sc_block_entity *entity, int primary, int secondary);
