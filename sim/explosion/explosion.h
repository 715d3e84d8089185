// An explosion in a live level (the game's ServerExplosion). Its rays choose the blocks first. Then
// entities are hurt and knocked back, then the blocks break, and then fires start.
#pragma once

#include "sim/data/tags.h"
#include "sim/level/entity_states.h"

// Describes an explosion.
struct sc_explosion {
    sc_vec center;
    float radius;            // its power, which is 4 for TNT
    sc_game_rule decay_rule; // if this game rule is on, only one drop in `radius` survives
    bool spares_blocks;      // it breaks no blocks
    bool triggers; // it works doors and switches, as a wind charge does, and breaks no blocks
    bool makes_fire;
    bool is_under_water; // the block at its centre resists as water does
    // The entity that exploded, which is not hurt, or NULL. Some, such as a blue wither skull or a
    // primed TNT minecart, change which blocks break.
    sc_entity *source;
    sc_damage_source damage; // if it has no type, it is that of any explosion from `source`
    bool deals_no_damage;
    bool has_own_knockback; // `knockback` multiplies the push on entities
    float knockback;
    // If this is not NULL, these blocks stop the rays and no other block weakens them.
    const sc_block_set *immune_blocks;
};

// Carries out an explosion at once. One whose radius is over SC_MAX_EXPLOSION_RADIUS, or that is
// nested too deeply in others, is named as unsupported and does nothing.
void sc_explode(sc_level *level, sc_explosion explosion);
