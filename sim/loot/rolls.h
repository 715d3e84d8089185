// Rolling the packs' loot tables in a live level, in any context.
#pragma once

#include "sim/level/entities.h"

// The circumstances of a roll, a predicate or an enchantment's effect (the game's LootParams). Any
// member but the level and the origin may be left zero.
typedef struct {
    sc_level *level;
    sc_vec origin;
    sc_entity *entity;      // "this": who died, broke the block or opened the container
    sc_entity *last_player; // the player who last hurt it
    sc_entity *interacting; // who clicked it, in a table for an interaction
    const sc_damage_source *damage;
    const sc_stack *tool;
    const sc_state *state;
    sc_block_entity *block_entity;
    float explosion_radius, luck;
    int32_t enchantment_level;
    int64_t seed; // if it is not 0, the roll has a generator of its own with this seed
} sc_loot_situation;

// Appends what the table of that id gives. As in the game, a table that no pack has gives nothing.
void sc_roll_loot(const sc_loot_situation *situation, const char *table, sc_stacks *loot);
