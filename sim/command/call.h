// Reading a command's arguments, and the commands that the dispatcher knows.
//
// Only the first error is recorded, and after it every reader returns a harmless value. So a
// command reads all its arguments without checking each, and asks once whether it may go ahead. A
// reader's `what` names the argument in error messages.
#pragma once

#include "sim/command/command.h"

// One command that is being read and run. A copy with another `rest` reads some other text, and
// shares the error and the arena.
typedef struct {
    const char *rest; // the text that has not been read yet
    sc_command_source source;
    sc_arena *arena; // lasts until the command ends
    sc_error *error;
    int depth;       // how many functions and `execute` subcommands enclose it
    int32_t *budget; // how many more commands may run, by max_command_sequence_length
    // If this is not NULL, a function that fails sets it to true, to tell the functions around it
    // that the error already names a line.
    bool *has_named_line;
} sc_command_call;

// Reads a command's arguments from the call, and runs it if the call has a level.
typedef sc_command_result sc_command(sc_command_call *call);

// sc_dispatch_command starts at a command's name. Each of the others starts just after its name.
sc_command sc_dispatch_command, sc_setblock_command, sc_fill_command, sc_fillbiome_command,
    sc_clone_command, sc_forceload_command, sc_tickingarea_command, sc_setworldspawn_command,
    sc_gamerule_command, sc_time_command, sc_weather_command, sc_difficulty_command,
    sc_defaultgamemode_command, sc_function_command, sc_summon_command, sc_effect_command,
    sc_attribute_command, sc_damage_command, sc_ride_command, sc_kill_command, sc_tag_command,
    sc_teleport_command, sc_data_command, sc_item_command, sc_execute_command,
    sc_scoreboard_command;

// The result of a command that affected `count` things, and so succeeded if there were any.
static inline sc_command_result sc_result_of_count(int32_t count) {
    return (sc_command_result){count > 0, count};
}

// A command calls one of these after its last argument. Each sets the error if any text is left,
// and returns whether the command should run. sc_may_change also refuses a query.
bool sc_may_change(sc_command_call *call);
bool sc_may_read(sc_command_call *call);

// Returns whether the call has a level and no error so far. Unlike the two above, it may be asked
// before the last argument.
static inline bool sc_call_is_running(const sc_command_call *call) {
    return call->source.level && !sc_failed(call->error);
}

// Skips white space, and returns whether the text has ended.
bool sc_at_end(sc_command_call *call);

// Reads the next word into the call's arena, where the caller may change it. Spaces inside brackets
// or quotes do not end a word.
char *sc_read_word(sc_command_call *call, const char *what);

// Reads a word that will be stored as a name, and so has a limit on its length.
const char *sc_read_name(sc_command_call *call, const char *what);

// Takes the next word if it is one of `keywords`, which are separated by spaces, and returns its
// index. Otherwise it takes nothing and returns -1. Case is ignored.
int sc_take_keyword(sc_command_call *call, const char *keywords);

// Does as sc_take_keyword does, but reports any other word as unsupported.
int sc_read_keyword(sc_command_call *call, const char *keywords);

// Reads a whole number from `low` to `high` inclusive. After an error it returns `low`.
int32_t sc_read_integer(sc_command_call *call, const char *what, int32_t low, int32_t high);

// Reads a decimal number, which may not have an exponent.
double sc_read_number(sc_command_call *call, const char *what);

// Reads one coordinate, which may be relative (`~`). Unless it is of a block, a whole x or z means
// the centre of that block.
double sc_read_coordinate(sc_command_call *call, int axis, bool is_of_a_block);

// These read three coordinates, of a block or of an exact point.
sc_pos sc_read_pos(sc_command_call *call);
sc_vec sc_read_point(sc_command_call *call);

// Reads SNBT into the call's arena. After an error it returns an empty compound.
sc_nbt *sc_read_nbt(sc_command_call *call, bool must_be_compound);

// A range that includes both its ends (MinMaxBounds in the game).
typedef struct {
    double low, high;
} sc_range;

// Parses a range such as 1..5, ..2 or 3. An end that is left out is infinite.
sc_range sc_parse_range(const char *text, sc_error *error);

// Returns whether the value is in the range.
static inline bool sc_range_contains(sc_range range, double value) {
    return value >= range.low && value <= range.high;
}

// A block predicate: a block with some of its properties, or a #tag. Either may have NBT.
typedef struct {
    sc_state_pattern pattern;
    bool is_tag;
    sc_block_set tagged;      // the tag's blocks; empty if the call has no level
    const sc_nbt *data;       // for the block entity, or NULL
    const char *foreign_name; // in a test for a mod's block, whose pattern is SC_STAND_IN
} sc_block_argument;

// Reads a block such as hopper[facing=down]{Items:[]}, or a #tag if that is allowed.
sc_block_argument sc_read_block(sc_command_call *call, bool may_be_tag);

// Returns whether the block at `pos`, and its block entity, match the predicate.
bool sc_block_argument_matches(sc_level *level, const sc_block_argument *test, sc_pos pos);

// Parses an item such as stick or stick[custom_name="x"] into a stack of one. If `components` is
// NULL, the item's components are checked and then left out.
sc_stack sc_parse_item(const char *text, sc_component_pool *components, sc_error *error);

// Returns whether `pos` is within the dimension's height and in a loaded chunk, and sets the error
// if not. The call must have a level.
bool sc_check_loaded(sc_command_call *call, sc_pos pos);
