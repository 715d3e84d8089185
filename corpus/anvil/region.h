// Reading region files (r.X.Z.mca), each of which holds up to 32 by 32 chunks.
//
// A region file is made of sectors of 4 KiB, and its numbers are big-endian. The first sector is a
// table with four bytes for each chunk, x fastest: three for the sector at which the chunk starts,
// and one for how many it takes. An entry of 0 means no chunk. The second sector has timestamps.
//
// A chunk is a u32 length, and then that many bytes: one for the compression (see sc_compression),
// and the compressed NBT. A chunk that would take more than 255 sectors has 128 added to its
// compression byte, and its data in a file c.X.Z.mcc beside the region file.
#pragma once

#include "corpus/files.h"
#include "corpus/source.h"

enum {
    SC_REGION_SIDE = 32, // In chunks.
    SC_SECTOR_BYTES = 4096,
    SC_REGION_HEADER_BYTES = 2 * SC_SECTOR_BYTES,
    SC_EXTERNAL_CHUNK = 128 // The flag, in the compression byte, of a chunk that is in a .mcc file.
};

// Returns the index of a chunk's entry in its region's tables.
static inline size_t sc_region_slot(sc_chunk_pos pos) {
    return (size_t)(pos.z & (SC_REGION_SIDE - 1)) * SC_REGION_SIDE +
           (size_t)(pos.x & (SC_REGION_SIDE - 1));
}

// Parses a file name such as r.-1.2.mca into the region's position, in units of 32 chunks. Returns
// false for any other name.
bool sc_region_of_name(const char *name, sc_chunk_pos *region);

// Adds an entry to the source for each chunk in one of its `files`. The chunk becomes the entry's
// `terrain` part, even if it is a file of entities. `name` and `dimension` must outlast the source.
bool sc_region_list(sc_source *source, const char *name, const char *dimension, sc_chunk_pos region,
                    sc_error *error);

// Returns whether a chunk's timestamp is a date, which shows that simctl did not write it first.
bool sc_region_has_date(const sc_stored_part *part);

// Fails if the chunk's version cannot save a chunk of its status.
bool sc_region_can_hold(const sc_chunk *chunk, sc_error *error);

// Decompresses and parses a chunk. Returns NULL on failure, with an error that names the file and
// the chunk.
sc_chunk *sc_region_read_chunk(const sc_stored_part *part, sc_chunk_pos pos, sc_error *error);

// Returns the chunk's uncompressed NBT, or NULL on failure.
GString *sc_region_unpack(const sc_stored_part *part, sc_chunk_pos pos, sc_error *error);

// Does the same from a region file that no source lists. It is NULL too if there is no such chunk.
GString *sc_region_unpack_from(const sc_save_files *files, const char *name, sc_chunk_pos pos,
                               sc_error *error);

// Returns the path of the .mcc file that a chunk would have in a folder, to be freed with g_free.
char *sc_external_chunk_path(const char *folder, sc_chunk_pos pos);
