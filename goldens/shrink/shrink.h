// Cutting a failing session down to the fewest inputs, blocks and ticks that fail the same way.
#pragma once

#include "corpus/output/output.h"
#include "goldens/shrink/failure.h"

// How large a session is.
typedef struct {
    int64_t lines;  // including the header
    int64_t inputs; // the lines that are not expectations
    int64_t blocks; // how many its builds, fills and single placements write
    int64_t ticks;
} sc_session_size;

// What to preserve, and where the result goes.
typedef struct {
    sc_failure_test test;
    const int32_t *pinned_lines; // the numbers of lines that must stay
    size_t pinned_count;
    sc_output *output;      // for the smallest session; a build that was cut goes beside it
    sc_output_rules *rules; // for claiming those builds' files
} sc_shrink_options;

// What shrinking achieved. Start from {0}.
typedef struct {
    char *failure; // the signature that was preserved; free it with g_free
    sc_session_size before, after;
    int64_t runs; // how many sessions were tried
} sc_shrink_result;

// Shrinks the session at `path`, and writes the result to the output. It fails as unsupported if
// the session does not fail.
bool sc_shrink(const char *path, const sc_shrink_options *options, sc_shrink_result *result,
               sc_error *error);
