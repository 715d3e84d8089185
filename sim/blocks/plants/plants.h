// What other families share with the plants of one block.
#pragma once

#include "sim/blocks/families.h"

// These are the `can_survive` and the `update_shape` hook of such a plant.
bool sc_can_plant_survive(sc_view *view, sc_pos pos, sc_state state);
sc_state sc_update_plant_shape(sc_view *view, sc_shape_change change);
