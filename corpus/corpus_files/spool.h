// A spool: a temporary file that holds one record of bytes for each chunk. Records arrive in any
// order and from any thread, and are read back in a fixed order. So an output does not depend on
// how the threads ran, and need not fit in memory.
#pragma once

#include "corpus/digests/digest.h"
#include "corpus/files.h"
#include "corpus/output/output.h"

// Where one record is in the spool's file.
typedef struct {
    sc_place place; // The name of its dimension must outlast the spool.
    uint64_t offset;
    size_t size;
} sc_spool_record;

// An open spool.
typedef struct {
    const char *path; // The output, or the temporary folder, that errors are reported against.
    int descriptor;
    GMutex lock;   // Guards `size` and `records` while records are added.
    uint64_t size; // The bytes of the file that have been given out.
    SC_LIST(sc_spool_record) records;
    sc_arena arena;
} sc_spool;

// Creates a spool in a nameless file on the same disk as the output. If `output` is NULL or is a
// pipe, the file is in the system's temporary folder. Returns NULL on failure.
sc_spool *sc_spool_create(const sc_output *output, sc_error *error);

// Frees a spool, which may be NULL, and gives its disk space back.
void sc_spool_free(sc_spool *spool);

// Appends a record, and frees `record`. Any thread may call it.
bool sc_spool_add(sc_spool *spool, sc_place place, GString *record, sc_error *error);

// Sorts the list of records with a comparison of sc_spool_record values. The file is not touched.
void sc_spool_sort(sc_spool *spool, GCompareDataFunc compare);

// Compares two sc_spool_record values in the order of sc_place_compare.
int sc_spool_record_by_place(const void *a, const void *b, void *context);

// Appends the bytes of the record at `index` in the list to `out`.
bool sc_spool_read(const sc_spool *spool, size_t index, GString *out, sc_error *error);

// Writes every record to the stream, in the order of the list.
bool sc_spool_copy_all(const sc_spool *spool, FILE *stream, sc_error *error);
