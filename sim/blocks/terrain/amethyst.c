// Amethyst chimes when a projectile hits it.
//
// Unverified: no recording of the game has this sound.
#include "sim/blocks/terrain/amethyst.h"

void sc_chime_amethyst(sc_level *level, sc_pos pos, sc_state state, sc_direction face,
                       const sc_entity *projectile) {
    float pitch = 0.5F + sc_random_float(&level->random) * 1.2F;
    sc_block_sound(level, pos, NULL, "block.amethyst_block.chime", 1, pitch);
}

const sc_block_rules sc_amethyst_rules = {.on_projectile_hit = sc_chime_amethyst};
