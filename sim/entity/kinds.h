// The rules of each kind of entity. scripts/tables/items.py says which type is of which kind.
#pragma once

#include "sim/entity/body.h"

extern const sc_entity_rules sc_item_entity_rules, sc_falling_block_entity_rules,
    sc_tnt_entity_rules, sc_minecart_entity_rules, sc_boat_entity_rules, sc_fireball_entity_rules,
    sc_thrown_entity_rules, sc_end_crystal_entity_rules, sc_living_entity_rules,
    sc_still_entity_rules, sc_player_entity_rules, sc_lightning_entity_rules,
    sc_unmodelled_entity_rules;

// A `hurt` hook for boats and minecarts, which break into their items.
void sc_hurt_vehicle(sc_level *level, sc_entity *entity, float damage, sc_damage_source source);

// A TNT minecart blows up, the harder the faster it was going or the further it fell.
void sc_explode_minecart(sc_level *level, sc_entity *cart, double speed_squared);

// A number that the entity's data may set in place of the usual one.
static inline float sc_blast_power(const sc_entity *entity, const char *name, float usual) {
    const sc_nbt *given = sc_nbt_child(entity->rest, name);
    return sc_nbt_is_number(given) ? (float)sc_clamp(sc_nbt_number(given), 0, 128) : usual;
}
