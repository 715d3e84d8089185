// The timeline of a run, from which a diff finds the first tick at which two runs differ. It has
// one line of JSON for each tick and dimension in which something changed:
//
//     {"tick":5,"dimension":"minecraft:overworld",
//      "digests":[{"chunk":[0,0],"layer":"blocks","section":4,"digest":"..."}],
//      "blocks":[{"at":[1,64,0],"from":"minecraft:air","to":"minecraft:water[level=1]"}]}
//
// "digests" has the new value of each digest that changed, and "blocks" has each block that
// changed. Both lists are sorted, so two timelines can be compared in one pass.
#pragma once

#include "corpus/digests/digest.h"
#include "corpus/files.h"

// Stands in place of a layer for a chunk that was loaded in that tick. The digest is then that of
// the chunk as a whole.
#define SC_WHOLE_CHUNK SC_LAYERS

// A digest that changed in a tick, with its new value.
typedef struct {
    sc_chunk_pos chunk;
    sc_layer layer;
    int32_t section_y; // 0 unless the layer has a digest per section.
    sc_hash digest;
} sc_digest_change;

// A block that changed in a tick, with the full names of its old and new states.
typedef struct {
    sc_pos pos;
    const char *from, *to;
} sc_block_change;

// One line of a timeline. Start from {0}, and free it with sc_tick_record_clear.
typedef struct {
    int32_t tick;
    const char *dimension;
    SC_LIST(sc_digest_change) digests;
    SC_LIST(sc_block_change) blocks;
    cJSON *parsed; // In a record that was read, this owns the texts.
} sc_tick_record;

// Orders a record's digests: by chunk, then by layer, then upward.
int sc_digest_change_compare(const void *first, const void *second, void *context);

// Orders a record's blocks: by chunk, then by y, then z, then x.
int sc_block_change_compare(const void *first, const void *second, void *context);

// Sorts the record's digests and appends its line, unless no digest changed. Its blocks must be
// sorted already.
void sc_timeline_append(GString *timeline, sc_tick_record *record);

// Reads the next line into `record`, after freeing what that held. Returns false at the end, or on
// failure. `file` names the run in errors.
bool sc_timeline_next(sc_lines *timeline, const char *file, sc_tick_record *record,
                      sc_error *error);

// Frees what a record holds, and leaves it as {0}.
void sc_tick_record_clear(sc_tick_record *record);

// Returns a layer's name in a timeline, which is "chunk" for SC_WHOLE_CHUNK.
const char *sc_timeline_layer_name(sc_layer layer);
