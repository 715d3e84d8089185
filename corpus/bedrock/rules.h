// The compiled-in rules that give a Java block's states their Bedrock forms. They are in the JSON
// files of tables/, which scripts/tables/import_bedrock.py writes.
//
// A file is a list of {"states": {KEY: VALUE, ...}, "blocks": [...]}. Each of the blocks is its
// Java name if Bedrock's is the same, or else [JAVA_NAME, VALUE], where the value gives Bedrock's
// name. A VALUE is one of these:
//
//     3, true, "top"                   a constant
//     ["age"]                          the value of that Java property
//     ["face facing", CASES, USUAL]    the entry of CASES for those properties' values, such as
//                                      "wall north", or else USUAL. Null leaves the state out.
#pragma once

#include "corpus/bedrock/block_state.h"
#include "sim/base/list.h"
#include "sim/data/blocks.h"

// The rule of one Java block. It points into its file's JSON.
typedef struct {
    sc_block block;
    const cJSON *name, *states;
} sc_bedrock_rule;

// A list of rules, in the order of their file.
typedef SC_LIST(sc_bedrock_rule) sc_bedrock_rules;

// Parses one of the files of tables/. The caller deletes the result.
cJSON *sc_bedrock_table(const char *name);

// Appends the rules of a parsed file to a list.
void sc_list_bedrock_rules(sc_bedrock_rules *rules, const cJSON *table);

// Returns whether the rule gives that name, without its namespace, to any of the block's states.
bool sc_rule_gives_name(sc_bedrock_rule rule, const char *name);

// Returns the Bedrock form of one of the block's states. It needs both the arena and the JSON.
sc_bedrock_state sc_apply_bedrock_rule(sc_arena *arena, sc_bedrock_rule rule, sc_state state);
