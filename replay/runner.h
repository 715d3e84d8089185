// Running a session from its first tick to its last.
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

typedef struct {
    const char *const *packs;
    int32_t until_tick; // -1 for the session's own length
    int32_t threads;
    sc_outputs outputs;
    sc_output *files[SC_REPLAY_FILES]; // NULL where not wanted
    sc_output_rules *rules; // if set, it learns of the builds that a growing session comes to read

    const char *restore_path; // or NULL
    int32_t reload_ticks;     // take a snapshot and restore it this often; 0 for never

    sc_trace_filter trace_filter;
    sc_probes probes;

    // The session itself, if it is being read from a stream. A recording needs one that keeps its
    // text.
    sc_session *growing;
} sc_replay_options;

typedef struct {
    int32_t ticks;
    SC_LIST(sc_outcome) outcomes; // one for each expectation
    const char *unread;           // why lines that may hold more were not read, or NULL
    sc_names unsupported;         // sentences on what would have acted, had simctl a rule for it
    cJSON *provenance;
    sc_total total;
    sc_arena arena;
} sc_replay_result;

// Start `result` from {0} and clear it afterwards, whatever happens. It points into the session.
bool sc_replay(const sc_session *session, const sc_replay_options *options,
               sc_replay_result *result, sc_error *error);
void sc_replay_result_clear(sc_replay_result *result);
