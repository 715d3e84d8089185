// One command being read and run. A failure is recorded once, and what is read after it is
// harmless.
#pragma once

#include "sim/command/command.h"

typedef struct {
    const char *rest;
    sc_command_source source;
    sc_arena *arena;
    sc_error *error;
    int depth;       // of functions and `execute`
    int32_t *budget; // of the commands that may still run
    // If set, a function that fails sets it, to say that the error already names the line.
    bool *has_named_line;
} sc_call;

typedef sc_result sc_command(sc_call *call);

sc_command sc_dispatch, sc_setblock_command, sc_fill_command, sc_clone_command,
    sc_forceload_command, sc_tickingarea_command, sc_setworldspawn_command, sc_gamerule_command,
    sc_time_command, sc_weather_command, sc_difficulty_command, sc_function_command,
    sc_summon_command, sc_kill_command, sc_tag_command, sc_teleport_command, sc_data_command,
    sc_item_command, sc_execute_command, sc_scoreboard_command;

static inline sc_result sc_counted(int32_t count) {
    return (sc_result){count > 0, count};
}

// Call one of these after the last argument. Each is true if the command should now run.
bool sc_may_change(sc_call *call);
bool sc_may_read(sc_call *call);

// For a command that goes on: true if there is a level, and no failure so far.
static inline bool sc_is_live(const sc_call *call) {
    return call->source.level && !sc_failed(call->error);
}

bool sc_at_end(sc_call *call);

// Spaces inside brackets or quotes do not end a word.
const char *sc_read_word(sc_call *call, const char *what);

// A word that is short enough to be kept as a name.
const char *sc_read_name(sc_call *call, const char *what);

// Takes the next word only if it is one of these, which have spaces between. Gives its index or -1.
int sc_take_keyword(sc_call *call, const char *keywords);

// As above, but anything else is unsupported.
int sc_read_keyword(sc_call *call, const char *keywords);

int32_t sc_read_integer(sc_call *call, const char *what, int32_t low, int32_t high);
double sc_read_number(sc_call *call, const char *what);
double sc_read_coordinate(sc_call *call, int axis, bool is_of_a_block);
sc_pos sc_read_pos(sc_call *call);
sc_vec sc_read_point(sc_call *call);
sc_nbt *sc_read_nbt(sc_call *call, bool must_be_compound);

// Such as 1..5, ..2 or 3.
typedef struct {
    double low, high;
} sc_range;

sc_range sc_parse_range(const char *text, sc_error *error);

static inline bool sc_range_holds(sc_range range, double value) {
    return value >= range.low && value <= range.high;
}

// A block with some properties, or a #tag; either may have data.
typedef struct {
    sc_state_pattern pattern;
    bool is_tag;
    sc_block_set tagged;
    const sc_nbt *data;
} sc_block_test;

sc_block_test sc_read_block(sc_call *call, bool may_be_tag);
bool sc_block_passes(sc_level *level, const sc_block_test *test, sc_pos pos);

// Such as stick or stick[custom_name="x"]. Without a level it has no components.
sc_stack sc_parse_item(const char *text, sc_components *components, sc_error *error);

bool sc_check_loaded(sc_call *call, sc_pos pos);
