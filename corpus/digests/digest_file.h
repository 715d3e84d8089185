// The digest file: a source's digests as lines of text, to keep in git. `simctl digest` prints it.
#pragma once

#include "corpus/source.h"

// The digest of a whole source, which means nothing without its chunk count.
typedef struct {
    size_t chunks;
    sc_hash digest;
} sc_total;

bool sc_is_digest_file(sc_cursor contents);
bool sc_digest_file_open(sc_source *source, sc_cursor contents, sc_error *error);

// The file is a head, the chunks in order, and a tail.
GString *sc_digest_file_head(const cJSON *provenance);
GString *sc_digest_file_chunk(sc_place place, const sc_digest *digest);

// `timeline` and `census` may be NULL.
GString *sc_digest_file_tail(const GString *timeline, const cJSON *census, sc_total total);
