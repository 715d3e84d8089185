// Reading and writing region files (r.X.Z.mca), each of which holds up to 32 by 32 chunks.
//
// A region file is made of sectors of 4 KiB, and its numbers are big-endian. The first sector is a
// table with four bytes for each chunk, x fastest: three for the sector at which the chunk starts,
// and one for how many it takes. An entry of 0 means no chunk. The second sector has timestamps.
//
// A chunk is a u32 length, and then that many bytes: one for the compression (see sc_compression),
// and the compressed NBT. A chunk that would take more than 255 sectors has 128 added to its
// compression byte, and its data in a file c.X.Z.mcc beside the region file.
#pragma once

#include "corpus/corpus_files/spool.h"
#include "corpus/source.h"

// Parses a file name such as r.-1.2.mca into the region's position, in units of 32 chunks. Returns
// false for any other name.
bool sc_region_of_name(const char *name, sc_chunk_pos *region);

// Adds an entry to the source for each chunk in one of its `files`. The chunk becomes the entry's
// `terrain` part, even if it is a file of entities. `name` and `dimension` must outlast the source.
bool sc_region_list(sc_source *source, const char *name, const char *dimension, sc_chunk_pos region,
                    sc_error *error);

// Fails if the chunk's version cannot save a chunk of its status.
bool sc_region_can_hold(const sc_chunk *chunk, sc_error *error);

// Decompresses and parses a chunk. Returns NULL on failure, with an error that names the file and
// the chunk.
sc_chunk *sc_region_read_chunk(const sc_stored_part *part, sc_chunk_pos pos, sc_error *error);

// Writes the spool's records, each a chunk's NBT compressed with zlib, to the files KIND/r.X.Z.mca
// in each dimension's folder of that version's layout. `kind` is "region" or "entities".
bool sc_regions_write(const char *folder, const sc_game *game, const char *kind, sc_spool *records,
                      sc_error *error);
