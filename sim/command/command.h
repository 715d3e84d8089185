// The game's commands, as sessions, command blocks and functions run them.
//
// Each command reads all its arguments and then acts. So the same code serves twice: without a
// level it only checks the syntax, and with one it runs. docs/sessions.md lists what is supported.
#pragma once

#include "sim/level/entity_states.h"
#include "sim/reach/reach.h"

#include <simctl/simulation.h>

// What commands keep between runs: the scoreboard and command storage.
typedef struct {
    sc_nbt *scores;         // a compound for each objective, with an int for each score holder
    sc_nbt *objectives;     // for each objective, the compound that the game saves for it
    sc_nbt *storage;        // a compound for each storage id
    int32_t storage_writes; // since the data was last replaced
    sc_arena arena;
} sc_command_data;

// Replaces the data with copies of the compounds of `from`, or with empty ones where they are NULL.
// `from` may be the data itself: the copies go into a new arena and the old one is freed, which
// gives back the memory of values that have been overwritten.
void sc_command_data_replace(sc_command_data *command_data, const sc_command_data *from);

// Adds an objective with the criterion `dummy`, and returns the compound that the game saves for
// it.
sc_nbt *sc_add_objective(sc_command_data *command_data, const char *name);

// Says whether what a command read may differ from the game's, for lying within reach of something
// that simctl does not simulate.
typedef struct {
    sc_reach *reach; // worked out at the first read, unless `has_reach` is set
    bool has_reach;
    sc_doubt doubt; // about the first such read
} sc_command_reads;

// The command source (CommandSourceStack in the game): who runs a command, and where.
typedef struct {
    sc_level *level;     // NULL to check the command only
    const sc_game *game; // what the command names must exist in it; NULL if it is not known yet
    sc_command_data *command_data;
    sc_vec pos;
    bool has_position; // false for a session line, which has no position for `~` to start from
    sc_entity *self;   // the executing entity, which @s selects, or NULL
    bool is_query;     // the command is an expectation's, so it must change nothing
    // If it is NULL, a doubt about what the command read goes on to the whole world, since the
    // command may have acted on it anywhere.
    sc_command_reads *reads;
} sc_command_source;

// Runs one command. It sets the error where the game would refuse the command. A command that
// merely changes nothing is no error, and has no successes.
sc_command_result sc_run_command(const char *text, sc_command_source source, sc_error *error);
