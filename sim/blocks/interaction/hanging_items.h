// The items that become an entity which is fixed to a block.
#pragma once

#include "sim/blocks/interaction/item_use.h"

// These hang a painting or an item frame on the clicked face, and lay a cushion on it.
sc_item_use sc_hang_entity, sc_place_cushion;
