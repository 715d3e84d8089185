// Checkpoints: the lines that the real server printed for a scenario, or some of them, and their
// comparison with the lines that simctl printed.
#pragma once

#include "goldens/report.h"
#include "replay/scenario/scenario.h"

// Lines that the game printed in this order, at one place in the scenario.
typedef struct {
    int32_t line;         // the line of the scenario that printed them, or 0 for any
    int32_t tick;         // how many ticks had run, or -1 for any number
    bool is_watched;      // only the lines of a `watch` count
    bool is_complete;     // the game printed no other line there that passes the filter
    bool has_some_fields; // a line may leave out fields that the game printed
    GRegex *filter;       // NULL lets every line pass
    sc_names lines;
} sc_checkpoint_group;

// The checkpoints of one recording. Start from {0}.
typedef struct {
    SC_LIST(sc_checkpoint_group) groups;
    sc_arena arena;
} sc_checkpoints;

// Frees what they hold.
void sc_checkpoints_clear(sc_checkpoints *checkpoints);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sc_checkpoints, sc_checkpoints_clear)

// These read an excerpt with its `@` and `T` headings, the whole of the game's output, or a table
// of the states of entities. `path` is for messages.
bool sc_read_excerpt(const char *path, const GString *text, sc_checkpoints *checkpoints,
                     sc_error *error);
bool sc_read_whole_output(const char *path, const GString *text, sc_checkpoints *checkpoints,
                          sc_error *error);
bool sc_read_entity_table(const char *path, const GString *text, sc_checkpoints *checkpoints,
                          sc_error *error);

// Compares a run with the checkpoints, and gives the case its tally, its differences and its
// verdict.
void sc_judge_checkpoints(const sc_checkpoints *checkpoints, const sc_scenario_output *output,
                          sc_case *judged);
