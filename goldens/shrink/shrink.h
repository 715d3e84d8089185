// Cutting a failing session down to the fewest inputs, blocks and ticks that fail the same way.
#pragma once

#include "corpus/output/output.h"
#include "goldens/shrink/failure.h"

typedef struct {
    int64_t lines, inputs, blocks, ticks; // lines count the header; blocks are those written
} sc_session_size;

typedef struct {
    sc_trial trial;
    const int32_t *pinned_lines;
    size_t pinned_count;
    sc_output *output; // a build that was cut goes beside it
    sc_output_rules *rules;
} sc_shrink_options;

typedef struct {
    char *failure; // free with g_free
    sc_session_size before, after;
    int64_t runs;
} sc_shrunk;

bool sc_shrink(const char *path, const sc_shrink_options *options, sc_shrunk *result,
               sc_error *error);
