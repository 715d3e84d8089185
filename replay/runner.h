// Running a session from its first tick to its last, and writing what was asked for on the way.
#pragma once

#include "corpus/store.h"
#include "replay/expectations.h"
#include "replay/recording/probes.h"
#include "replay/recording/tracer.h"
#include "replay/simulation/results.h"

// The files that a replay can write as it goes, besides its chunks.
enum {
    SC_SNAPSHOT_FILE,
    SC_TRACE_FILE,
    SC_PROBE_FILE,
    SC_TRAJECTORY_FILE,
    SC_RECORDING_FILE,
    SC_REPLAY_FILES
};

// How to run a session, and what to write.
typedef struct {
    const char *const *packs; // paths, ending with NULL
    const char *game;         // the version that the user named, or NULL
    int32_t until_tick;       // -1 for the session's own length
    int32_t threads;
    sc_outputs outputs;                // the run file and the saved world
    sc_output *files[SC_REPLAY_FILES]; // NULL where not wanted
    sc_output_rules *rules; // if set, it is given the session's inputs, so that none is overwritten

    const char *restore_path; // a snapshot to start from, or NULL
    int32_t reload_ticks;     // take a snapshot and restore it this often; 0 for never

    sc_trace_filter trace_filter;
    sc_probes probes;

    // The session itself if it is being read from a stream, so that the runner can read more lines
    // into it; otherwise NULL. SC_RECORDING_FILE needs one that keeps its text.
    sc_session *streamed;
} sc_replay_options;

// What a replay found. Its lists and texts are owned by its arena.
typedef struct {
    int32_t ticks;                // the tick at which the run ends
    SC_LIST(sc_outcome) outcomes; // one for each expectation
    const char *unread;           // why lines that may hold more were not read, or NULL
    sc_names unsupported;         // a sentence for each unsupported thing that would have acted
    cJSON *provenance;
    sc_world_digest total; // the digest of the final world
    sc_arena arena;
} sc_replay_result;

// Runs the session. An expectation that is not met is no failure: see the outcomes. Start `result`
// from {0}, and clear it afterwards whatever happens. It points into the session.
bool sc_replay(const sc_session *session, const sc_replay_options *options,
               sc_replay_result *result, sc_error *error);

// Frees what the result holds.
void sc_replay_result_clear(sc_replay_result *result);
