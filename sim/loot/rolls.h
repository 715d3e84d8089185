// Rolling the packs' loot tables in a live level, in any context, and testing their predicates.
// sc_loot_situation, which describes the context, is in sim/level/rules.h.
#pragma once

#include "sim/level/entities.h"

// Appends what the table of that id gives, without empty stacks. As in the game, a table that no
// pack has gives nothing.
void sc_roll_loot(const sc_loot_situation *situation, const char *table, sc_stacks *loot);

// Does the same for a table that a field of another document names or holds. An error
// goes to that document, and not to the level.
void sc_roll_loot_field(const sc_loot_situation *situation, const sc_doc *from, const cJSON *field,
                        sc_stacks *loot);

// Appends the loot of the situation's block, empty stacks included.
void sc_roll_block_loot(const sc_loot_situation *situation, sc_stacks *loot);

// Rolls a table and spreads the result over those of the slots that are empty (the game's
// LootTable.fill). Returns whether it set any slot.
bool sc_fill_with_loot(const sc_loot_situation *situation, const char *table, sc_stack *slots,
                       int count);

// Returns whether a predicate holds, which a field of a document names or holds. An error
// goes to that document.
bool sc_predicate_holds(const sc_loot_situation *situation, const sc_doc *from, const cJSON *field);
