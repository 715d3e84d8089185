// Listening to one run of a placed feature or a structure, and noting where each of its placements
// begins and what it reads that is in doubt.
#pragma once

#include "goldens/saves/judging/doubt.h"

// How far a doubtful read can reach.
typedef enum {
    SC_DRAWS_VARY,  // it can change how many random numbers are drawn, and so all that follows
    SC_DRAWS_FIXED, // it changes only the blocks beside it, as in a patch of grass
    SC_OF_TEMPLATE, // likewise, and the blocks do not depend on the run's random numbers either
} sc_placement_kind;

// What is heard of a placement.
typedef struct {
    sc_pos origin;
    sc_placement_kind kind;
    size_t first_write, first_box; // where its own begin among the run's
    // How many writes the run had made at the first doubt that can change its draws, or SIZE_MAX.
    size_t first_doubt;
    bool doubts_height; // the whole placement may lie higher or lower
    bool doubts_ground; // it is a vein that may or may not reach the ground
    bool is_vein;       // its draws are fixed, and a doubt reaches no other block
} sc_heard_placement;

// The run in progress. Fill in the first two members, and the rest with zeros.
typedef struct {
    const sc_feature_run *run;
    sc_reading_run reader;
    SC_LIST(sc_heard_placement) placements; // the first stands for what precedes any
    SC_LIST(sc_block_box) boxes;            // where its doubts can change a write
    sc_positions light_reads;
    size_t writes_known; // how many of its writes the reader has been told of
    bool has_history;    // it depends on the past of its chunks
} sc_heard_run;

// Returns the hooks that listen to a run. If the order is certain, they hear of no read.
sc_worldgen_reader sc_listen_to_run(sc_heard_run *heard);

// Forgets what was heard, before a run begins. `varies` is as in sc_reading_run.
void sc_heard_run_reset(sc_heard_run *heard, bool varies);

// Frees what was heard.
void sc_heard_run_clear(sc_heard_run *heard);
