// A trace case, one of Nucleation's tick captures: a structure, its inputs, and what the game then
// did. trace_case.c describes the folder and replays it, expected.c reads what the game did, and
// recorder.c records what simctl does.
#pragma once

#include "goldens/captures/capture.h"
#include "goldens/captures/traces/records.h"
#include "replay/simulation/simulation.h"

// What a case recorded of the game.
typedef struct {
    sc_pos origin;    // where the structure was placed
    sc_block_box box; // the blocks that were watched, in the world
    int32_t ticks;    // how many were recorded

    sc_records expected;
    unsigned channels;          // a bit for each sc_channel that the capture recorded
    int64_t first_scheduled_at; // when the first scheduled tick that it lists is due, or -1
} sc_trace;

// Reads an array of three numbers, any of which may be a string such as "NaN".
sc_vec sc_trace_vec(const sc_doc *doc, const cJSON *entry, const char *key);

// Adds the records of a trace.json to `expected`, and their channels to `channels`. `has_entities`
// says that the capture tool was recording the moves of entities.
void sc_trace_read_json(sc_trace *trace, const sc_doc *doc, bool has_entities);

// Does the same for a capture.log, which lists the blocks as they were placed and the state of each
// entity in each tick. Other lines are ignored.
void sc_trace_read_log(sc_trace *trace, const char *path, const GString *text, sc_error *error);

// Watches a level as the capture tool watched the game.
typedef struct sc_trace_recorder sc_trace_recorder;

// Starts to add records to `actual`, beginning with the level's present blocks and entities as tick
// -1.
sc_trace_recorder *sc_trace_recorder_start(const sc_trace *trace, sc_level *level,
                                           sc_records *actual);

// Records the pending block events and scheduled block ticks. Call it before and after each tick.
void sc_trace_record_queues(sc_trace_recorder *recorder, bool is_after);

// Records how blocks, inventories and entities have changed. Call it at the end of each tick.
void sc_trace_record_changes(sc_trace_recorder *recorder);

// Stops watching. The level must still exist.
void sc_trace_recorder_free(sc_trace_recorder *recorder);

// Whether the folder is a trace case, which it is if it has a case.json.
bool sc_is_trace_case(const char *folder);

// Replays the trace case at the capture's path, and adds one case to the report.
void sc_check_trace_case(const sc_capture *capture);
