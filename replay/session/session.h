// A session: a world to start from, and what happens to it at which tick. See docs/sessions.md.
#pragma once

#include "corpus/output/output.h"
#include "replay/simulation/input.h"
#include "sim/base/hash.h"

#include <simctl/simulation.h>
#include <stdio.h>

enum { SC_SESSION_VERSION = 1, SC_MAX_SESSION_TICKS = 1000000000 };

extern const char *const sc_world_kind_names[SC_WORLD_SAVE + 1];

typedef enum {
    SC_EXPECT_BLOCK,
    SC_EXPECT_BLOCK_LIGHT,
    SC_EXPECT_SKY_LIGHT,
    SC_EXPECT_POWER,
    SC_EXPECT_CHUNK_LEVEL,
    SC_EXPECT_ACTIVITY,
    SC_EXPECT_HOTBAR,
    SC_EXPECT_DIGEST,
    SC_EXPECT_QUERY,
    SC_EXPECT_REPORT, // of a player's line
    SC_EXPECTATION_KINDS
} sc_expectation_kind;

extern const char *const sc_expectation_names[SC_EXPECTATION_KINDS];

// What goes on in a chunk.
enum { SC_ENTITY_TICKING, SC_BLOCK_TICKING, SC_BORDER, SC_INACCESSIBLE, SC_ACTIVITIES };
extern const char *const sc_activity_names[SC_ACTIVITIES];

typedef struct {
    sc_expectation_kind kind;
    const char *dimension; // NULL for the session's own
    sc_pos pos;            // for a chunk, its lowest corner at y = 0
    int32_t number;
    const sc_state_pattern *blocks; // any of them passes
    size_t block_count;
    int32_t slot; // of the hotbar; `number` is its count, or 0 for any
    sc_item item;
    const char *query;
    sc_hash digest;
} sc_expectation;

typedef struct {
    int32_t tick;
    int line;
    bool is_expectation;
    union {
        sc_input input;
        sc_expectation expectation;
    };
} sc_session_line;

typedef struct {
    const char *path;
    bool has_seed;
    int64_t seed;
    const char *dimension, *preset;
    sc_world_kind world;
    const char *save_path;
    sc_order_kind order; // of the features in the chunks that it generates
    bool has_order;      // its header names that
    sc_activity activity;
    int32_t ticks; // with no length in its header, as many as its lines so far need
    bool has_length, has_digests;
    FILE *stream;       // that more lines may yet come from, or NULL
    int line_count;     // read from it so far
    GString *unwritten; // if set, gains the text of each line, with its paths made absolute
    SC_LIST(sc_session_line) lines; // in tick order
    SC_LIST(sc_build *) builds;
    sc_names build_paths;
    sc_arena arena;
} sc_session;

// An empty session in the void.
sc_session *sc_session_create(const char *path);
sc_session *sc_session_read(const char *path, sc_error *error);

// Reads only the header. The session does not close the stream.
sc_session *sc_session_stream(FILE *stream, const char *name, bool keeps_text, sc_error *error);

// Reads from its stream until it has a line of a later tick, or there are no more.
bool sc_session_read_past(sc_session *session, int64_t tick, sc_error *error);

// Adds its save, and the builds of the lines that have been read.
void sc_session_add_inputs(const sc_session *session, sc_output_rules *rules);

// Whether its stream is one that might never end.
bool sc_session_is_piped(const sc_session *session);

// Makes the kept text of a stream's header name the order. Tick 0 must have been read past.
void sc_session_record_order(sc_session *session);

void sc_session_free(sc_session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_session, sc_session_free)

// A file's text, unpacked if it is zstd.
GString *sc_read_text(const char *path, sc_error *error);
