// A case of Nucleation's tick captures: a structure, its inputs, and what the game then did.
#pragma once

#include "goldens/captures/capture.h"
#include "goldens/captures/traces/records.h"
#include "replay/simulation/simulation.h"

typedef struct {
    sc_pos origin;
    sc_block_box box; // the blocks that were watched, in the world
    int32_t ticks;

    sc_records expected;
    unsigned channels;          // a bit for each that the capture has
    int64_t first_scheduled_at; // the game time of the first pending tick that it lists, or -1
} sc_trace;

// Three numbers, any of which may be the text "NaN".
sc_vec sc_trace_vec(const sc_doc *doc, const cJSON *entry, const char *key);

// Each adds to `expected` and `channels`.
void sc_trace_read_json(sc_trace *trace, const sc_doc *doc, bool has_entities);
void sc_trace_read_log(sc_trace *trace, const char *path, const GString *text, sc_error *error);

// Watches a level as the capture tool watched the game.
typedef struct sc_trace_watch sc_trace_watch;

// Takes the baseline.
sc_trace_watch *sc_trace_watch_start(const sc_trace *trace, sc_level *level, sc_records *actual);

// The queues are recorded before and after each tick, and the changes at its end.
void sc_trace_watch_queues(sc_trace_watch *watch, bool is_after);
void sc_trace_watch_end(sc_trace_watch *watch);
void sc_trace_watch_free(sc_trace_watch *watch);

// Whether the folder holds such a case, and checking it.
bool sc_is_trace_case(const char *folder);
void sc_check_trace_case(const sc_capture *capture);
