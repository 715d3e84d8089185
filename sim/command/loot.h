// The commands that reach loot tables, predicates and enchantments.
#pragma once

#include "sim/command/call.h"

// Each starts just after its name.
sc_command sc_loot_command, sc_enchant_command;

// Reads the predicate of `execute if predicate`, and returns whether it holds.
bool sc_test_predicate(sc_command_call *call);
