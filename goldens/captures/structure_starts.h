// Judging structure starts: those of a capture, and those of a saved world.
#pragma once

#include "goldens/captures/capture.h"
#include "worldgen/structures/piece.h"
#include "worldgen/structures/structures.h"

extern const sc_capture_reader sc_structure_start_reader, sc_start_list_reader;

// What comparing some starts found. Start from {0}.
typedef struct {
    sc_tally starts, pieces, references;
    sc_tally chunks; // that were searched for both; rightly finding none there is a match
    SC_LIST(sc_difference) differences; // the first few
    sc_arena arena;
} sc_start_findings;

// Either may be NULL. Unless `has_types`, numbers are compared by value alone.
void sc_compare_starts(sc_start_findings *found, sc_difference where, const sc_nbt *expected,
                       const sc_start *actual, bool has_types);
void sc_compare_start_presence(sc_start_findings *found, sc_difference where, const char *id,
                               bool expected, bool actual);

// NULL if none is of that structure.
const sc_start *sc_find_start(const sc_starts *starts, const char *id);

// A chunk's references to one structure, whose order counts. `expected` may be NULL.
void sc_compare_references(sc_start_findings *found, sc_difference where, const sc_nbt *expected,
                           const sc_start *const *actual, size_t count);

// Adds them all to the case, settles it, and clears them.
void sc_judge_starts(const sc_capture *capture, sc_case *judged, sc_start_findings *found,
                     size_t count);
