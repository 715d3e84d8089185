// The corpus file, which is simctl's own format for a set of chunks. A run is a corpus that also
// has a timeline. The parts of a file are, in order:
//
// 1. The eight bytes "SIMCTL\0C", and the format's version as a u32.
// 2. A frame with the provenance, as a text of JSON, and then the index. For each dimension the
//    index has its name as a text, a u32 count, and each chunk's x, z and stored size in 32 bits
//    each.
// 3. A frame with the timeline, which is empty in a corpus.
// 4. The chunks, in the order of the index and with nothing between them. Each is its NBT as the
//    game saves it, compressed with zstd on its own so that it can be read without the rest.
//
// Numbers are big-endian. A text is a u32 length and its bytes. A frame is a u64 size and that many
// bytes of zstd. docs/formats.md promises that every later release opens these files.
#pragma once

#include "corpus/corpus_files/spool.h"
#include "corpus/source.h"

// Returns whether the contents start with the magic bytes of a corpus or a run.
bool sc_is_corpus_file(sc_cursor contents);

// Reads the provenance, the index and the timeline into `source`. Its entries point into
// `contents`, which must therefore last as long as the source.
bool sc_corpus_file_open(sc_source *source, sc_cursor contents, sc_error *error);

// Returns a chunk as the file stores it, in a new buffer.
GString *sc_corpus_record(const sc_chunk *chunk);

// Reads such a record back from an entry's terrain. It is a source's `read_chunk`.
sc_chunk *sc_read_corpus_record(const sc_source_entry *entry, sc_error *error);

// Writes a whole file. The spool holds what sc_corpus_record gave for each chunk, in any order.
// `timeline` may be NULL.
bool sc_corpus_file_write(FILE *stream, const cJSON *provenance, sc_spool *records,
                          const GString *timeline, sc_error *error);
