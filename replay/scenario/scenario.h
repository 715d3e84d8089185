// A scenario: a script that was also run on the real server, with every random seed known. simctl
// runs it and prints what the server printed, so that the two can be compared line by line.
// docs/checks.md describes the language, and subjects.h says how to add to it.
#pragma once

#include "replay/simulation/simulation.h"

// One line of a scenario's output, or a gap: a place where the game would have printed lines that
// simctl cannot.
typedef struct {
    const char *text; // for a gap, how each of the game's lines would start, which may be ""
    const char *gap;  // names what simctl cannot print; NULL for a real line
    int32_t line;     // the line of the scenario that printed it
    int32_t tick;     // how many ticks had run
    bool is_watched;  // a `watch` printed it, after a tick
} sc_printed_line;

// What a run of a scenario gave. Start from {0}.
typedef struct {
    SC_LIST(sc_printed_line) lines;
    int32_t last_line; // the last line of the scenario that was run to its end
    // Why the run ended early, or NULL: it came to a command that simctl does not model.
    const char *stop;
    // Names the first thing that took part and that simctl does not model, or NULL. From then on,
    // the run need not be the game's.
    const char *doubt;
    sc_arena arena;
} sc_scenario_output;

// Says what to run, and with what.
typedef struct {
    const char *path; // for messages
    const GString *text;
    const char *const *packs; // ending with NULL
    const char *game;         // the version that --game names, or NULL
    int32_t threads;
    // Unless NULL, the run fails as unsupported if the packs are not the game's own of this
    // version.
    const sc_game *required_game;
    // Runs as a server that never gets to its chunks' tasks between ticks: light stays as it was,
    // and players load no chunks.
    bool skips_chunk_tasks;
    int64_t work_limit; // in place of SC_MAX_SCENARIO_WORK, unless it is 0
} sc_scenario_options;

// The limits of a run. Work counts the blocks that are set or looked at, and the chunks that tick.
enum {
    SC_MAX_SCENARIO_TICKS = 1000000,
    SC_MAX_SCENARIO_BOX = 1 << 22, // blocks
    SC_MAX_SCENARIO_WORK = 1 << 28,
    SC_MAX_SCENARIO_OUTPUT_BYTES = 1 << 28,
};

// Runs a scenario. It fails for a line that is malformed or that passes a limit, but a command that
// simctl does not model only sets `stop`.
bool sc_run_scenario(const sc_scenario_options *options, sc_scenario_output *output,
                     sc_error *error);

// Frees what the output holds.
static inline void sc_scenario_output_clear(sc_scenario_output *output) {
    sc_arena_free(&output->arena);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sc_scenario_output, sc_scenario_output_clear)

// Returns whether the game could have printed that line where simctl left the gap.
bool sc_gap_covers(const sc_printed_line *gap, const char *text);

// Returns whether a file is named as a scenario is: scenario.txt, or NAME.scenario.txt.
bool sc_is_scenario_path(const char *path);

// Splits a line at its spaces, but for those inside brackets, braces or double quotes. The words
// are in the arena, and so is the list.
sc_names sc_split_words(sc_arena *arena, const char *line);

// Runs the scenario's current command. Only sc_apply_input calls this.
void sc_run_scenario_command(struct sc_scenario *self);
