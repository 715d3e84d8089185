// A session: a world to start from, and what happens to it at which tick. See docs/sessions.md.
#pragma once

#include "corpus/output/output.h"
#include "replay/simulation/input.h"
#include "sim/base/hash.h"

#include <simctl/simulation.h>
#include <stdio.h>

// The newest format version that can be read, and the limit on a session's length.
enum { SC_SESSION_VERSION = 1, SC_MAX_SESSION_TICKS = 1000000000 };

// The name of each kind of world, as a header or a provenance spells it.
extern const char *const sc_world_kind_names[SC_WORLD_SAVE + 1];

// What an expectation looks at.
typedef enum {
    SC_EXPECT_BLOCK,
    SC_EXPECT_BLOCK_LIGHT,
    SC_EXPECT_SKY_LIGHT,
    SC_EXPECT_POWER,
    SC_EXPECT_CHUNK_LEVEL,
    SC_EXPECT_ACTIVITY,
    SC_EXPECT_HOTBAR,
    SC_EXPECT_SLOT,
    SC_EXPECT_DIGEST,
    SC_EXPECT_QUERY,
    SC_EXPECT_REPORT, // the position or velocity that a `player` line reports
    SC_EXPECT_DATA,   // what a Flint test asks of entities or of a block entity
    SC_EXPECTATION_KINDS
} sc_expectation_kind;

// Each kind's key in an `expect` object. The last two have none; their names are for reports.
extern const char *const sc_expectation_names[SC_EXPECTATION_KINDS];

// What runs in a chunk (FullChunkStatus in the game), and the names that sessions use for that.
enum { SC_ENTITY_TICKING, SC_BLOCK_TICKING, SC_BORDER, SC_INACCESSIBLE, SC_ACTIVITIES };
extern const char *const sc_activity_names[SC_ACTIVITIES];

// What some entities, or a block entity, should be like.
typedef struct {
    const char *selector; // of the entities, or NULL for the block entity
    int32_t count;        // how many entities there are, or -1 for any but none
    int type;             // of each entity, or -1 for any
    bool has_pos, has_look;
    sc_vec pos;
    double yaw, pitch, pos_tolerance, look_tolerance;
    const sc_nbt *values; // a compound whose keys are NBT paths
} sc_data_check;

// One `expect` object. Each kind uses only the members that it needs.
typedef struct {
    sc_expectation_kind kind;
    const char *dimension;          // NULL for the session's own
    sc_pos pos;                     // for a chunk, its lowest corner at y = 0
    int32_t number;                 // the expected value, for the kinds that compare a number
    const sc_state_pattern *blocks; // any of them passes
    size_t block_count;
    const char *const *foreign_blocks; // the name of each whose state is SC_STAND_IN
    int32_t slot;                      // of an inventory; `number` is its count, or 0 for any
    const char *player; // whose inventory that is, or NULL for the hand that belongs to no player
    const sc_data_check *data;
    sc_item item;
    const char *query; // a command that changes nothing
    sc_hash digest;
} sc_expectation;

// One line after the header: an input or an expectation.
typedef struct {
    int32_t tick; // it applies after this many ticks have run
    int line;     // its number in the file
    bool is_expectation;
    union {
        sc_input input;
        sc_expectation expectation;
    };
} sc_session_line;

// A session's header and the lines read so far. Its lists and texts are owned by its arena.
typedef struct {
    const char *path;
    const sc_game *game;     // the version that the header names, or NULL
    bool is_older_recording; // it names no version, which in a recording means the default one
    bool has_seed;           // the header gives a seed, which overrides that of a save
    int64_t seed;
    const char *dimension, *preset;
    bool has_preset; // likewise for a preset, and the save's generators
    sc_world_kind world;
    // The world is a scenario's: `world` describes only the overworld, whose void is plains.
    bool is_scenario;
    bool omits_structures;
    const char *save_path;
    sc_order_kind order; // the feature order of the chunks that it generates
    bool has_order;      // the header names the order
    sc_activity activity;
    int32_t ticks;    // with no length in its header, as many as its lines so far need
    bool has_length;  // the header gives `ticks`
    bool has_digests; // some line expects a digest of the timeline
    FILE *stream;     // where more lines may come from, or NULL
    int line_count;   // how many lines have been read from the stream
    // For a recording: the text of the lines that have been read and not yet recorded, with their
    // paths made absolute. It is NULL if the session does not keep its text.
    GString *unwritten;
    SC_LIST(sc_session_line) lines; // in tick order
    SC_LIST(sc_build *) builds;     // those that the lines place
    sc_names build_caveats;         // what they have that simctl does not know, each once
    sc_names build_paths;
    sc_arena arena;
} sc_session;

// Returns an empty session in the void. `path` is for messages, and relative paths start from it.
sc_session *sc_session_create(const char *path);

// Reads a whole session file, which may be compressed with zstd. Returns NULL on failure.
sc_session *sc_session_read(const char *path, sc_error *error);

// Opens a session that is read from a stream as it runs, and reads only its header. `keeps_text` is
// for a recording. The session does not close the stream.
sc_session *sc_session_stream(FILE *stream, const char *name, bool keeps_text, sc_error *error);

// Reads from the stream until the session has a line later than `tick`, or the stream ends.
bool sc_session_read_past(sc_session *session, int64_t tick, sc_error *error);

// Declares the session's save and the builds read so far as inputs, which no output may overwrite.
void sc_session_add_inputs(const sc_session *session, sc_output_rules *rules);

// Returns whether the stream is still open and is not a regular file, so that it might never end.
bool sc_session_is_piped(const sc_session *session);

// Adds the feature order and the version to the kept text of the header, where that does not name
// them. All the lines of tick 0 must have been read.
void sc_session_complete_header(sc_session *session, const sc_game *game);

// Frees the session, which may be NULL, and its builds.
void sc_session_free(sc_session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_session, sc_session_free)

// Returns a file's text, decompressed if it is zstd, or NULL on failure.
GString *sc_read_text(const char *path, sc_error *error);

// Adds the caveat of a build, which may be NULL, to the session's.
void sc_session_add_build_caveat(sc_session *session, const sc_build *build);
