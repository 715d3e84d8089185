// The game's commands. Each reads its arguments and then acts, so the same code checks a command
// without a level and runs it with one.
#pragma once

#include "sim/level/entity_states.h"

// What commands keep between calls.
typedef struct {
    sc_nbt *scores;  // for each objective, each holder's score
    sc_nbt *storage; // by name
    sc_arena arena;
} sc_command_data;

void sc_command_data_start(sc_command_data *command_data, const sc_nbt *scores,
                           const sc_nbt *storage);

// Who runs a command, and where.
typedef struct {
    sc_level *level; // NULL to check the command only
    sc_command_data *command_data;
    sc_vec pos;
    bool has_place;
    sc_entity *self;
    bool is_query; // it may change nothing
} sc_command_source;

typedef struct {
    int32_t successes, value;
} sc_result;

// Fails where the game would refuse it. Changing nothing is no failure.
sc_result sc_run_command(const char *text, sc_command_source source, sc_error *error);
