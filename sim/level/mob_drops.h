// What a mob leaves behind when it vanishes without dying.
#pragma once

#include "sim/level/entities.h"

// Drops the equipment that it was given or picked up, which would always have dropped on its death
// (the game's dropPreservedEquipment).
void sc_drop_preserved_equipment(sc_entity *mob);
