// The rules of each kind of entity. scripts/tables/items.py says which type is of which kind.
#pragma once

#include "sim/level/entities.h"

// The hooks of each kind, which the rulebook lists.
extern const sc_entity_rules sc_item_entity_rules, sc_falling_block_entity_rules,
    sc_tnt_entity_rules, sc_minecart_entity_rules, sc_boat_entity_rules, sc_fireball_entity_rules,
    sc_thrown_entity_rules, sc_end_crystal_entity_rules, sc_living_entity_rules,
    sc_still_entity_rules, sc_player_entity_rules, sc_lightning_entity_rules,
    sc_unmodelled_entity_rules;

// The hooks of experience orbs.
extern const sc_entity_rules sc_orb_entity_rules;

// Sends an item or an orb that is inside a block toward the nearest open side.
void sc_squeeze_out(sc_level *level, sc_entity *entity);

// The `hurt` hook of boats and minecarts, which break into their items.
bool sc_hurt_vehicle(sc_level *level, sc_entity *entity, float damage, sc_damage_source source);

// Explodes a TNT minecart. The greater the speed, the larger the explosion may be.
void sc_explode_minecart(sc_level *level, sc_entity *cart, double speed_squared);

// Returns the number of that name in the entity's NBT, kept within 0 and 128, or `fallback` if it
// has none.
static inline float sc_explosion_power_of(const sc_entity *entity, const char *name,
                                          float fallback) {
    const sc_nbt *given = sc_nbt_child(entity->rest, name);
    return sc_nbt_is_number(given) ? (float)sc_clamp(sc_nbt_number(given), 0, 128) : fallback;
}
