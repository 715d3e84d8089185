// The game rules, with their names and defaults. scripts/tables writes the array at build time.
#pragma once

#include <block_ids.h>
#include <stdbool.h>
#include <stdint.h>

// One game rule. A boolean's value is 0 or 1.
typedef struct {
    const char *name;
    int32_t default_value;
    bool is_boolean;
} sc_game_rule_info;

// The rules, indexed by sc_game_rule.
extern const sc_game_rule_info sc_game_rules[SC_RULE_COUNT];
