// Records that arrive in any order from any thread, kept on disk until they are written in order.
#pragma once

#include "corpus/digests/digest.h"
#include "corpus/files.h"
#include "corpus/output/output.h"

typedef struct {
    sc_place place; // its dimension's name must outlast the spool
    uint64_t offset;
    size_t size;
} sc_spooled;

typedef struct {
    const char *path; // of what it will become, for messages
    int descriptor;
    GMutex lock;
    uint64_t size;
    SC_LIST(sc_spooled) records;
} sc_spool;

// Keeps its records in a nameless file on the disk that the output goes to. With no output, or one
// that is a pipe, that is among the system's temporary files.
sc_spool *sc_spool_create(const sc_output *output, sc_error *error);
void sc_spool_free(sc_spool *spool);

// Frees `record`.
bool sc_spool_add(sc_spool *spool, sc_place place, GString *record, sc_error *error);
void sc_spool_sort(sc_spool *spool, GCompareDataFunc compare);

// In the order of sc_place_compare.
int sc_spooled_by_place(const void *a, const void *b, void *context);

// Appends one record to `out`.
bool sc_spool_read(const sc_spool *spool, size_t index, GString *out, sc_error *error);
bool sc_spool_copy_all(const sc_spool *spool, FILE *stream, sc_error *error);
