// Compressing and decompressing whole buffers, in the formats that saves and corpora use.
#pragma once

#include "sim/base/bytes.h"
#include "sim/base/error.h"

// A compression format. The first four have the numbers that a region file uses for them.
typedef enum { SC_GZIP = 1, SC_ZLIB, SC_UNCOMPRESSED, SC_LZ4_BLOCKS, SC_ZSTD } sc_compression;

// The limits on decompressed data: for a chunk, a build or a small file, and for long text such as
// a timeline. They keep a tiny hostile file from filling the memory.
enum { SC_MAX_CHUNK_BYTES = 256 << 20, SC_MAX_TEXT_BYTES = 1 << 30 };

// Compresses `data` into a new buffer. `kind` must be gzip, zlib or zstd. A zstd frame is given a
// checksum.
GString *sc_compress(sc_compression kind, const GString *data);

// Decompresses into a new buffer. Returns NULL if the data is damaged, or if the result would be
// larger than `limit_bytes`.
GString *sc_decompress(sc_compression kind, const void *bytes, size_t size, size_t limit_bytes,
                       sc_error *error);

// These return whether the bytes start with the magic number of a zstd frame, or of gzip.
bool sc_is_zstd(const void *bytes, size_t size);
bool sc_is_gzip(const void *bytes, size_t size);
