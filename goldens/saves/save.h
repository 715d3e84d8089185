// A saved world that is being checked: what it says of how it was made, and what it holds.
#pragma once

#include "corpus/source.h"
#include "goldens/captures/capture.h"

typedef struct {
    const sc_capture *capture;
    sc_source *source;
    cJSON *settings;  // NULL if it has none
    const char *seed; // likewise
    bool is_own;      // simctl wrote it
} sc_save;

enum { SC_NOT_SAVED = -1 };

typedef struct {
    const sc_save *save;
    const char *name;
    const sc_source_entry *entries;
    size_t count;
    int8_t *statuses; // for each entry; SC_NOT_SAVED if it is of another version, or out of reach
    sc_generator *generator;
} sc_saved_dimension;

// Adds the cases of a saved world.
void sc_check_save(const sc_capture *capture);

// Of a chunk, or SC_NOT_SAVED.
int sc_saved_status(const sc_saved_dimension *dimension, sc_chunk_pos pos);

// The option that simctl wrote the save with, or "".
const char *sc_save_option(const sc_save *save, const char *name);

static inline bool sc_save_has_order(const sc_save *save, const char *order) {
    // A run that began from a save records only the order of the chunks that it added.
    return strcmp(sc_save_option(save, "order"), order) == 0 &&
           strcmp(sc_save_option(save, "world"), "save") != 0;
}

// Its stored light, against its own blocks.
void sc_check_saved_light(const sc_save *save);
void sc_check_saved_starts(const sc_saved_dimension *dimension);
void sc_check_saved_blocks(const sc_saved_dimension *dimension);
