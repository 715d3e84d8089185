// Running one session at many positions, rotations and seeds, and grouping the runs by outcome.
// This tells whether a redstone machine is locational or directional, or depends on chance.
#pragma once

#include "goldens/sweep/outcome.h"

// What to vary. Every combination is run.
typedef struct {
    const char *const *packs;
    const char *game;      // the version that the user named, or NULL
    const sc_pos *offsets; // tried besides the session's own position
    size_t offset_count;   // if 0, offsets are drawn to make `position_count` positions in all
    int32_t position_count, seed_count;
    unsigned rotations; // a bit for each number of quarter turns; 0 turns is always tried
    int32_t until_tick; // -1 for the session's own length
    int32_t threads;
    const char *keep_folder; // where to write a session for each outcome, or NULL
    sc_output_rules *rules;  // for claiming those sessions' files
} sc_sweep_options;

// One combination of position, rotation and seed.
typedef struct {
    sc_session_move move;
    int64_t seed;
    size_t group; // the index of its outcome's group
} sc_sweep_run;

// The runs that have one outcome.
typedef struct {
    sc_sweep_outcome *outcome; // the outcome
    size_t first_run, runs;    // the index of the first of them, and how many there are
} sc_outcome_group;

// The factors that are varied. Changing one also changes those listed before it: a rotation moves
// every block, and at another position other chunks draw the random numbers.
enum { SC_BY_SEED, SC_BY_POSITION, SC_BY_ROTATION, SC_SWEEP_FACTORS };

// The factors' names, as they are reported.
extern const char *const sc_factor_names[SC_SWEEP_FACTORS];

// What a sweep found. Start from {0}. The first run and the first group are the session as written.
typedef struct {
    SC_LIST(sc_sweep_run) runs; // the seed varies fastest, then the position, then the rotation
    SC_LIST(sc_outcome_group) groups;
    size_t tried[SC_SWEEP_FACTORS]; // how many values of each factor were tried
    bool matters[SC_SWEEP_FACTORS]; // two runs that differ only in this have different outcomes
    int cause; // the first factor that matters, which may account for the rest; -1 if none does
    size_t expectations_past_end; // how many expectations --until left out
    sc_arena arena;
} sc_sweep_result;

// Sweeps the file at `path`, which is a session, or a build to place in the void.
bool sc_sweep(const char *path, const sc_sweep_options *options, sc_sweep_result *result,
              sc_error *error);

// Frees what a result holds, whether or not the sweep succeeded.
void sc_sweep_result_clear(sc_sweep_result *result);
