// A source of chunks: one interface for reading a corpus, a run, a digest file or a saved world.
//
// Opening a source maps its files and lists its chunks. A chunk is decompressed and parsed only
// when it is asked for, so a source may be far larger than the memory.
#pragma once

#include "corpus/anvil/files/save_files.h"
#include "corpus/bedrock/mapping.h"
#include "corpus/corpus_files/spool.h"

// The version of the corpus file and digest file formats.
enum { SC_FORMAT_VERSION = 1 };

// The stored bytes of a chunk's terrain or entities, inside a mapped file. In a save, `path` is the
// name of a region file among `files`, and the bytes are the chunk's entry in that file's table.
typedef struct {
    const char *path;
    const uint8_t *bytes; // NULL if the chunk has no such part.
    size_t size;
    const sc_save_files *files;
} sc_stored_part;

// One chunk of a source, not yet read.
typedef struct {
    sc_place place;
    // Only a save keeps a chunk's entities apart from its terrain.
    sc_stored_part terrain, entities;
    // Whether the chunk's dimension has an entities folder. If it has, a chunk that is not in that
    // folder is known to have no entities.
    bool has_entity_files;
    // Whether that folder has the chunk's region, which a partial copy of a save may lack.
    bool has_entity_region;
    // Set only in a digest file, which has no stored parts. The source's arena owns it.
    sc_digest *digest;
} sc_source_entry;

// Orders two entries by their places, for SC_SORT.
int sc_source_entry_compare(const void *a, const void *b, void *context);

// What a written save is made of, besides the chunks that are added to it. A zeroed one stands for
// a new world whose level.dat follows from the provenance.
typedef struct {
    sc_source *input;  // The save that the run began from, or NULL. The rest of it is copied.
    GHashTable *files; // The files to write or remove, as sc_world_data_changed_files gives them.
    // The input's finished chunks that the run has had, as simctl would have written them when they
    // had just been loaded, and their entities as entity_forms.h keeps them. Both go with `input`.
    sc_spool *loaded; // sorted by place, for sc_spooled_chunk
    GHashTable *entity_forms;
    bool has_flat_overworld; // so the game does not deepen its chunks from before 1.18
    GPtrArray *extra_packs;  // Their paths, as extra_packs.h lists them, or NULL.
    int32_t threads;
} sc_save_base;

// Gives up the references that it holds.
void sc_save_base_clear(sc_save_base *base);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sc_save_base, sc_save_base_clear)

struct sc_store;

// An open source.
struct sc_source {
    const char *path;
    cJSON *provenance;                // What it was made from: see corpus_files/provenance.h.
    SC_LIST(sc_source_entry) entries; // Sorted by sc_place_compare, with no chunk twice.
    // The unfinished chunks that simctl wrote around those: see rings.h.
    SC_LIST(sc_source_entry) rings;
    bool has_rings;    // It was written with some, even if all have been finished since.
    GString *timeline; // NULL unless this is a run.
    cJSON *census;     // Set only in a digest file that has not been narrowed.

    // Reads one chunk, and may be called from any thread. NULL if the source has only digests.
    sc_chunk *(*read_chunk)(const sc_source_entry *entry, sc_error *error);
    GPtrArray *mapped_files;
    sc_save_files *files; // NULL unless this is a save.
    bool is_view;         // Its timeline and its files belong to another source.

    // For sc_source_write. Only chunks that were just made have `dimensions`, which a save needs.
    cJSON *dimensions;
    sc_save_base base;
    // If set, this makes the rings and finds the spawn, which only a save is worth the cost of. It
    // is given `recipe`.
    bool (*complete_save)(const void *recipe, struct sc_store *store, sc_error *error);
    const void *recipe;
    sc_names inputs; // The absolute paths that it came from, and must never be written over.
    sc_arena arena;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_source, sc_source_free)

// An empty source, for a maker that fills it and then calls sc_source_sort.
sc_source *sc_source_create(const char *path);

// Returns the source, which may be NULL. It then lasts until sc_source_free is called once more.
sc_source *sc_source_retain(sc_source *source);

// Puts the entries in the order that every reader relies on.
void sc_source_sort(sc_source *source);

// Adds a file or a folder to the source's `inputs`. `path` may be NULL.
void sc_source_add_input(sc_source *source, const char *path);

// A second source of the same chunks, which may be narrowed without changing the first. It borrows
// the stored bytes and the digests, so free it before the first.
sc_source *sc_source_view(const sc_source *source);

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

// Does the same in Bedrock's edition, unless `mapping` is NULL.
sc_digest *sc_source_digest_as(const sc_source *source, const sc_source_entry *entry,
                               sc_bedrock_mapping *mapping, sc_census *census, sc_error *error);

// Returns whether the source is a file of Bedrock's digests. Chunks themselves are always Java's.
bool sc_source_is_of_bedrock(const sc_source *source);

// Fails if the source has only digests, and they are of the other edition.
bool sc_source_require_edition(const sc_source *source, bool is_bedrock, sc_error *error);

// Maps a file for as long as the source lasts, and points `contents` at its bytes. This is for the
// readers of each format.
bool sc_source_map(sc_source *source, const char *path, sc_cursor *contents, sc_error *error);
