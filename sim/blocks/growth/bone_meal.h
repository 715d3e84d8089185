// The rules of bone meal that bone_meal.c chooses among. Each returns whether the block takes bone
// meal, which is then used up even if nothing grows.
#pragma once

#include "sim/blocks/growth/growth.h"

// The form of those rules. `state` is the block at `pos`.
typedef bool sc_bone_meal_rule(sc_level *level, sc_pos pos, sc_state state);

// The rules of blocks that seed the ground around them.
sc_bone_meal_rule sc_fertilise_grass, sc_fertilise_bush, sc_fertilise_sea_pickle,
    sc_fertilise_netherrack, sc_fertilise_lichen;

// The rules of plants that get longer. The first doubles short grass, a fern or seagrass.
sc_bone_meal_rule sc_fertilise_short_plant, sc_fertilise_growing_plant, sc_fertilise_bamboo,
    sc_fertilise_dripleaf, sc_fertilise_hanging_moss, sc_fertilise_mossy_carpet,
    sc_fertilise_pitcher;
