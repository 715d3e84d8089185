// An explosion in a live level (the game's ServerExplosion). Its rays choose the blocks first. Then
// entities are hurt and knocked back, then the blocks break, and then fires start.
#pragma once

#include "sim/data/tags.h"
#include "sim/explosion/rays.h"
#include "sim/level/entity_states.h"

// The power of TNT.
#define SC_TNT_POWER 4.0F

// Describes an explosion.
struct sc_explosion {
    sc_vec center;
    float radius;            // its power, which is 4 for TNT
    sc_game_rule decay_rule; // if this game rule is on, only one drop in `radius` survives
    bool spares_blocks;      // it breaks no blocks
    bool triggers; // it works doors and switches, as a wind charge does, and breaks no blocks
    bool makes_fire;
    bool is_under_water;     // the block at its centre resists as water does
    bool breaks_hard_blocks; // as a blue wither skull does
    // The entity that exploded, which is not hurt, or NULL. A TNT minecart that was lit spares
    // rails, and TNT that has come through a portal spares portals.
    sc_entity *source;
    sc_damage_source damage; // if it has no type, it is that of any explosion from `source`
    bool deals_no_damage;
    bool has_own_knockback; // `knockback` multiplies the push on entities
    float knockback;
    // If this is not NULL, these blocks stop the rays and no other block weakens them.
    const sc_block_set *immune_blocks;
    bool is_wind; // it is so with the blocks of the tag `blocks_wind_charge_explosions`
};

// Carries out an explosion at once. One whose radius is over SC_MAX_EXPLOSION_RADIUS, or that is
// nested too deeply in others, is named as unsupported and does nothing.
void sc_explode(sc_level *level, sc_explosion explosion);

// The ways in which an explosion can treat blocks (the game's ExplosionInteraction).
typedef enum {
    SC_EXPLOSION_NONE,
    SC_EXPLOSION_TRIGGER,
    SC_EXPLOSION_BLOCK,
    SC_EXPLOSION_MOB,
    SC_EXPLOSION_TNT
} sc_explosion_interaction;

// Sets whether an explosion breaks blocks, and which game rule decides its drops.
void sc_set_interaction(const sc_level *level, sc_explosion *explosion,
                        sc_explosion_interaction kind);

// Returns the explosion of a mob or of its projectile, which breaks blocks only if mobs may grief.
sc_explosion sc_mob_explosion(sc_entity *source, float radius);

// Returns the living entity that is behind an explosion, such as whoever lit the TNT, or NULL.
sc_entity *sc_explosion_culprit(const sc_explosion *explosion);

// Returns the damage source of an explosion. Either entity may be NULL.
static inline sc_damage_source sc_explosion_damage(sc_entity *source, sc_entity *attacker) {
    return (sc_damage_source){.type = source && attacker ? "player_explosion" : "explosion",
                              .direct = source,
                              .attacker = attacker};
}

// Reads or writes the power of an explosion, which is kept from 0 to SC_MAX_EXPLOSION_RADIUS, and
// is not written if it is `usual`.
void sc_field_explosion_power(const sc_codec *codec, const char *name, float usual, float *power);
