// A source of chunks: one interface for reading a corpus, a run, a digest file or a saved world.
//
// Opening a source maps its files and lists its chunks. A chunk is decompressed and parsed only
// when it is asked for, so a source may be far larger than the memory.
#pragma once

#include "corpus/digests/digest.h"

// The version of the corpus file and digest file formats.
enum { SC_FORMAT_VERSION = 1 };

// The stored bytes of a chunk's terrain or entities, inside a mapped file.
typedef struct {
    const char *path;
    const uint8_t *bytes; // NULL if the chunk has no such part.
    size_t size;          // In a region file, this runs to the end of the file.
} sc_stored_part;

// One chunk of a source, not yet read.
typedef struct {
    sc_place place;
    // Only a save keeps a chunk's entities apart from its terrain.
    sc_stored_part terrain, entities;
    // Whether the chunk's dimension has an entities folder. If it has, a chunk that is not in that
    // folder is known to have no entities.
    bool has_entity_files;
    // Set only in a digest file, which has no stored parts. The source frees it.
    sc_digest *digest;
} sc_source_entry;

// An open source.
typedef struct sc_source {
    const char *path;
    cJSON *provenance;                // What it was made from: see corpus_files/provenance.h.
    SC_LIST(sc_source_entry) entries; // Sorted by sc_place_compare, with no chunk twice.
    GString *timeline;                // NULL unless this is a run.
    cJSON *census;                    // Set only in a digest file that has not been narrowed.

    // Reads one chunk, and may be called from any thread. NULL if the source has only digests.
    sc_chunk *(*read_chunk)(const sc_source_entry *entry, sc_error *error);
    GPtrArray *mapped_files;
    sc_arena arena;
} sc_source;

// Opens a file or a folder, and recognises its kind by its content. Returns NULL on failure.
sc_source *sc_source_open(const char *path, sc_error *error);

// Frees a source, which may be NULL. Chunks that were read from it stay valid.
void sc_source_free(sc_source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_source, sc_source_free)

// Drops the entries outside a dimension and an area. Either may be NULL, for no restriction.
void sc_source_narrow(sc_source *source, const char *dimension, const sc_area *area);

// Returns the entry of a chunk, or NULL if the source lacks that chunk.
const sc_source_entry *sc_source_find(const sc_source *source, sc_place place);

// Reads a chunk, which the caller frees. Returns NULL on failure, with an error that names the file
// and the chunk. It always fails for a digest file.
sc_chunk *sc_source_chunk(const sc_source *source, const sc_source_entry *entry, sc_error *error);

// Returns a chunk's digests, to be freed with g_free, or NULL on failure. If they have to be
// computed and `census` is not NULL, the chunk's blocks are counted into it.
sc_digest *sc_source_digest(const sc_source *source, const sc_source_entry *entry,
                            sc_census *census, sc_error *error);

// Maps a file for as long as the source lasts, and points `contents` at its bytes. This is for the
// readers of each format.
bool sc_source_map(sc_source *source, const char *path, sc_cursor *contents, sc_error *error);
