// The corpus file: provenance, an index, and each chunk in a zstd frame of its own. A run is a
// corpus with a timeline. docs/formats.md has the layout.
#pragma once

#include "corpus/corpus_files/spool.h"
#include "corpus/source.h"

bool sc_is_corpus_file(sc_cursor contents);
bool sc_corpus_file_open(sc_source *source, sc_cursor contents, sc_error *error);

GString *sc_corpus_record(const sc_chunk *chunk);

// `timeline` may be NULL.
bool sc_corpus_file_write(FILE *stream, const cJSON *provenance, sc_spool *records,
                          const GString *timeline, sc_error *error);
