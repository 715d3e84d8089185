// An explosion in a live level (the game's ServerExplosion). Its rays choose the blocks first. Then
// entities are hurt and knocked back, then the blocks break, and then fires start.
#pragma once

#include "sim/level/entity_states.h"

// Describes an explosion.
struct sc_explosion {
    sc_vec center;
    float radius;            // its power, which is 4 for TNT
    sc_game_rule decay_rule; // if this game rule is on, only one drop in `radius` survives
    bool spares_blocks;      // it breaks no blocks
    bool makes_fire;
    bool is_under_water; // the block at its centre resists as water does
    bool
        spares_rails; // it passes through rails and their supports, as a primed TNT minecart's does
    const sc_entity *source; // the entity that exploded, which is not hurt, or NULL
};

// Carries out an explosion at once. One whose radius is over SC_MAX_EXPLOSION_RADIUS, or that is
// nested too deeply in others, is named as unsupported and does nothing.
void sc_explode(sc_level *level, sc_explosion explosion);
