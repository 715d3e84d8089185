// The two steps that gave chunks the layout of 1.18.
#pragma once

#include "sim/data/upgrades/edits.h"

// Takes the compound "Level". It gives each section its paletted containers of blocks and of
// biomes, and the overworld its height from -64 to 319.
void sc_give_sections_containers(sc_upgrade *upgrade, sc_nbt *level);

// Takes the root. It moves what "Level" holds into that, under the new names.
void sc_lift_level(sc_upgrade *upgrade, sc_nbt *root);
