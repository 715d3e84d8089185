// The rules of each kind of entity. scripts/tables/items.py says which type is of which kind.
#pragma once

#include "sim/level/entities.h"

// The hooks of each kind, which the rulebook lists.
extern const sc_entity_rules sc_item_entity_rules, sc_falling_block_entity_rules,
    sc_tnt_entity_rules, sc_minecart_entity_rules, sc_boat_entity_rules,
    sc_end_crystal_entity_rules, sc_living_entity_rules, sc_still_entity_rules,
    sc_player_entity_rules, sc_lightning_entity_rules, sc_unmodelled_entity_rules;

// The hooks of experience orbs.
extern const sc_entity_rules sc_orb_entity_rules;

// Sends an item or an orb that is inside a block toward the nearest open side.
void sc_squeeze_out(sc_level *level, sc_entity *entity);
