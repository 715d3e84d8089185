// A world at rest: a corpus, a run, a digest file or a save, all read the same way.
#pragma once

#include "corpus/digests/digest.h"

enum { SC_FORMAT_VERSION = 1 };

// Where a chunk's bytes are.
typedef struct {
    const char *path;
    const uint8_t *bytes; // NULL if there is no such part
    size_t size;
} sc_stored_part;

typedef struct {
    sc_place place;
    sc_stored_part terrain, entities;
    bool has_entity_files;
    sc_digest *digest; // of a digest file
} sc_source_entry;

typedef struct sc_source {
    const char *path;
    cJSON *provenance;
    SC_LIST(sc_source_entry) entries; // in the order of sc_place_compare
    GString *timeline;                // NULL unless this is a run
    cJSON *census;                    // of a digest file, while it has all its chunks

    // NULL if the source has only digests. Any thread may call it.
    sc_chunk *(*read_chunk)(const sc_source_entry *entry, sc_error *error);
    GPtrArray *mapped_files;
    sc_arena arena;
} sc_source;

// Recognises the kind by its content.
sc_source *sc_source_open(const char *path, sc_error *error);
void sc_source_free(sc_source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_source, sc_source_free)

// Forgets the chunks outside a dimension and an area, either of which may be NULL.
void sc_source_narrow(sc_source *source, const char *dimension, const sc_area *area);

// NULL if the source lacks that chunk.
const sc_source_entry *sc_source_find(const sc_source *source, sc_place place);

// A failure names the file and the chunk.
sc_chunk *sc_source_chunk(const sc_source *source, const sc_source_entry *entry, sc_error *error);
sc_digest *sc_source_digest(const sc_source *source, const sc_source_entry *entry,
                            sc_census *census, sc_error *error);

// For the readers of each kind. The bytes last as long as the source.
bool sc_source_map(sc_source *source, const char *path, sc_cursor *contents, sc_error *error);
