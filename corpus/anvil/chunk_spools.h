// The chunks that are to be written to a save, as records for sc_regions_write.
#pragma once

#include "corpus/corpus_files/spool.h"

// The folders of region files that a dimension has, and their names.
typedef enum {
    SC_TERRAIN_FOLDER,
    SC_ENTITIES_FOLDER,
    SC_POI_FOLDER,
    SC_REGION_FOLDERS
} sc_region_folder;
extern const char *const sc_region_folder_names[SC_REGION_FOLDERS];

// A spool for each of those folders. Start from {0}.
typedef struct {
    sc_spool *of[SC_REGION_FOLDERS];
} sc_chunk_spools;

// Creates the spools beside an output.
bool sc_chunk_spools_open(sc_chunk_spools *spools, const sc_output *output, sc_error *error);

// Frees the spools, even if opening them failed.
void sc_chunk_spools_clear(sc_chunk_spools *spools);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sc_chunk_spools, sc_chunk_spools_clear)

// Compresses a chunk's NBT into a spool, and frees it. NULL says that there is no such chunk.
bool sc_spool_chunk(sc_spool *spool, sc_place place, GString *nbt, sc_error *error);

// Does the same for a tree.
bool sc_spool_tree(sc_spool *spool, sc_place place, const sc_nbt *root, sc_error *error);

// Returns a chunk's record in a spool that is sorted by place, or NULL if it has none.
const sc_spool_record *sc_spooled_record(const sc_spool *spool, sc_place place);

// Returns the chunk itself from such a spool. Returns NULL if it has none, or on failure.
sc_chunk *sc_spooled_chunk(const sc_spool *spool, sc_place place, sc_error *error);
