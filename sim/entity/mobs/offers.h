// What entities do with an item that no hand holds out to them, as when a dispenser has it.
#pragma once

#include "sim/level/entities.h"

// The rulebook's `offer_item`.
bool sc_offer_item(sc_level *level, sc_entity *entity, sc_stack stack);

// These are one type's uses of an item. Each returns whether it had any.
bool sc_put_chest_on(sc_entity *mob);
bool sc_brush_off_scute(sc_entity *armadillo, sc_stack brush);
bool sc_swallow_block(sc_entity *cube, sc_stack block);
