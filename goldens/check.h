// The work of `simctl check`: finding captures, reproducing them and judging the results.
#pragma once

#include "corpus/output/output.h"
#include "goldens/report.h"

#include <simctl/generate.h>

// The options that apply to every capture of a check.
typedef struct {
    const char *const *packs; // the paths of the data packs, ending with NULL
    const char *game;         // the version that --game names, or NULL
    const char *dimension;    // the only dimension to compare, or NULL for all
    const sc_area *area;      // the only chunks to compare, or NULL for all
    int32_t threads;
    sc_simd simd;
    sc_request_order request_order;
    sc_output *order_file; // where a save's order of decoration is to be written, or NULL

    // The check of a save calls this now and then, on the caller's thread, with what it is doing
    // and the share of that which is done, from 0 to 1. It may be NULL.
    void (*on_progress)(const char *activity, double done);
} sc_check_options;

// Checks a capture, or every capture under a folder, and adds the cases to the report. The call
// itself cannot fail: a file that cannot be read becomes a case with the verdict SC_UNREADABLE.
void sc_check(const char *path, const sc_check_options *options, sc_report *report);
