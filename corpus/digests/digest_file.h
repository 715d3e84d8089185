// The digest file: a source's digests as lines of text, small enough to keep in git. It is what
// `simctl digest` prints and --digests-only writes.
//
//     simctl digests 1               the format's version
//     provenance {...}               one line of JSON
//     chunk DIMENSION X Z DIGEST     for each chunk, in the order of sc_place_compare
//       status NAME                  and the other lines of sc_digest_append_lines
//     timeline                       only in a run
//       tick {...}                   for each line of the timeline
//     census STATE COUNT             for each block state
//     total COUNT chunks DIGEST      always the last line
//
// Other programs may write these files too, so the reader ignores indentation, blank lines and the
// case of keywords. It checks the total against the chunk lines, which catches a file that was cut
// short.
#pragma once

#include "corpus/source.h"

// Returns whether the contents start with the first line of a digest file.
bool sc_is_digest_file(sc_cursor contents);

// Parses the whole file into `source`. An error names the file and the line.
bool sc_digest_file_open(sc_source *source, sc_cursor contents, sc_error *error);

// Returns the lines that come before the first chunk, in a new buffer.
GString *sc_digest_file_head(const cJSON *provenance);

// Returns the lines of one chunk, in a new buffer.
GString *sc_digest_file_chunk(sc_place place, const sc_digest *digest);

// Returns the lines that come after the last chunk, in a new buffer. `timeline` and `census` may be
// NULL.
GString *sc_digest_file_tail(const GString *timeline, const cJSON *census, sc_world_digest total);
