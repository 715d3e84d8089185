// The older names of game rules, and the ranges that came with their present ones.
#pragma once

#include "sim/data/game_rules.h"

// Returns a game rule by its short name or by its older one, or -1. An inverted name, such as
// disableRaids, was true where the rule is now false.
int sc_find_game_rule(const char *name, bool *is_inverted);

// Returns the nearest value that the rule can have.
int32_t sc_clamp_game_rule(sc_game_rule rule, int64_t value);
