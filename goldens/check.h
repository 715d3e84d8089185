// Reproducing captures, and judging the results.
#pragma once

#include "corpus/output/output.h"
#include "goldens/report.h"

#include <simctl/generate.h>

typedef struct {
    const char *const *packs; // ending with NULL
    const char *dimension;    // NULL for all
    const sc_area *area;      // NULL for all
    int32_t threads;
    sc_simd simd;
    sc_request_order request_order;
    sc_output *order_file; // where a save's order of decoration is to be written, or NULL
} sc_check_options;

// Adds the cases of a capture or of a folder of them. What cannot be read is a case too.
void sc_check(const char *path, const sc_check_options *options, sc_report *report);
