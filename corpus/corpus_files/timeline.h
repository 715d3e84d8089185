// A run's timeline: a line of JSON for each tick at which something changed.
#pragma once

#include "corpus/digests/digest.h"
#include "corpus/files.h"

// In place of a layer: the chunk was loaded, and this is its digest as a whole.
#define SC_WHOLE_CHUNK SC_LAYERS

typedef struct {
    sc_chunk_pos chunk;
    sc_layer layer;
    int32_t section_y; // 0 unless the layer has sections
    sc_hash digest;
} sc_moved_digest;

typedef struct {
    sc_pos pos;
    const char *from, *to;
} sc_block_change;

typedef struct {
    int32_t tick;
    const char *dimension;
    SC_LIST(sc_moved_digest) digests;
    SC_LIST(sc_block_change) blocks;
    cJSON *parsed; // holds the names, in a record that was read
} sc_tick_record;

// The orders of a record's lists: by chunk, then upward.
int sc_moved_digest_compare(const void *first, const void *second, void *context);
int sc_block_change_compare(const void *first, const void *second, void *context);

// Sorts the digests, and appends the record unless it is empty. Its blocks must be in order.
void sc_timeline_append(GString *timeline, sc_tick_record *record);

// Replaces `record`, which starts as {0}. False at the end, or on failure.
bool sc_timeline_next(sc_lines *timeline, const char *file, sc_tick_record *record,
                      sc_error *error);
void sc_tick_record_clear(sc_tick_record *record);

const char *sc_moved_layer_name(sc_layer layer);
