// What all amethyst blocks share, the buds and clusters among them.
#pragma once

#include "sim/blocks/families.h"

// Their `on_projectile_hit` hook.
void sc_chime_amethyst(sc_level *level, sc_pos pos, sc_state state, sc_direction face,
                       const sc_entity *projectile);
