// A region file: up to 32 by 32 chunks in sectors of 4 KiB, after a table of where each is.
#pragma once

#include "corpus/corpus_files/spool.h"
#include "corpus/source.h"

// From a name like r.-1.2.mca.
bool sc_region_of_name(const char *name, sc_chunk_pos *region);

// Adds an entry for each chunk in the file, with its bytes as the `terrain` part.
bool sc_region_list(sc_source *source, const char *path, const char *dimension, sc_chunk_pos region,
                    sc_error *error);
sc_chunk *sc_region_read_chunk(const sc_stored_part *part, sc_chunk_pos pos, sc_error *error);

// Writes the spool's records, which are zlib streams, as FOLDER/dimensions/.../KIND/r.X.Z.mca.
bool sc_regions_write(const char *folder, const char *kind, sc_spool *records, sc_error *error);
