// The sounds that doors, trapdoors, fence gates, buttons and pressure plates make as they move.
// They depend on the material (the game's BlockSetType and WoodType).
#pragma once

#include "sim/blocks/families.h"

// Plays the sound of such a block opening or being pressed, or else closing or being released, and
// posts the game event that goes with it. `cause` may be NULL. A door, a trapdoor or a gate draws
// its pitch from the level's generator.
void sc_announce_switch(sc_level *level, sc_pos pos, sc_state state, bool is_on,
                        const sc_entity *cause);
