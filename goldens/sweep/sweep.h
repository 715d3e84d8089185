// Running one session in many places, rotations and seeds, and grouping what comes of it.
#pragma once

#include "goldens/sweep/outcome.h"

typedef struct {
    const char *const *packs;
    const sc_pos *offsets; // besides none at all; if there are none, they are drawn
    size_t offset_count;
    int32_t position_count, seed_count;
    unsigned rotations; // a bit for each number of quarter turns; none at all is always tried
    int32_t until_tick; // -1 for the session's own length
    int32_t threads;
    const char *keep_folder; // for a session of each outcome, or NULL
    sc_output_rules *rules;  // for those
} sc_sweep_options;

typedef struct {
    sc_move move;
    int64_t seed;
    size_t group;
} sc_swept_run;

typedef struct {
    sc_behaviour *behaviour;
    size_t first_run, runs;
} sc_outcome_group;

// Each also changes those before it: a turn also moves every block, and in another place other
// chunks draw random numbers.
enum { SC_BY_SEED, SC_BY_POSITION, SC_BY_ROTATION, SC_SWEPT_FACTORS };
extern const char *const sc_factor_names[SC_SWEPT_FACTORS];

// Start from {0}. The first run and the first group are the session as written.
typedef struct {
    SC_LIST(sc_swept_run) runs;
    SC_LIST(sc_outcome_group) groups;
    size_t tried[SC_SWEPT_FACTORS];
    bool matters[SC_SWEPT_FACTORS]; // some two runs differ in that alone, and in their outcome
    int cause; // the first factor that matters, which may account for the rest; -1 if none does
    size_t expectations_past_end; // that --until left out
} sc_swept;

// `path` is a session, or a build to place in the void.
bool sc_sweep(const char *path, const sc_sweep_options *options, sc_swept *swept, sc_error *error);
void sc_swept_clear(sc_swept *swept);
