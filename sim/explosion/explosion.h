// An explosion in a live level: entities are hurt and thrown, then blocks break, then fires start.
#pragma once

#include "sim/level/entity_states.h"

typedef struct {
    sc_vec center;
    float radius;
    sc_game_rule decay_rule; // whether only one drop in `radius` survives
    bool spares_blocks, makes_fire;
    bool is_under_water; // its own block resists as water does
    bool spares_rails;   // a primed TNT minecart's blast goes through rails and what holds them
    const sc_entity *source;
} sc_blast;

void sc_explode(sc_level *level, sc_blast blast);
