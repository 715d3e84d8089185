// Judging structure starts: those of a capture, and those of a saved world.
#pragma once

#include "goldens/captures/capture.h"
#include "worldgen/structures/piece.h"
#include "worldgen/structures/structures.h"

// These read captures of whole starts and lists of their positions. See structure_starts.c.
extern const sc_capture_reader sc_structure_start_reader, sc_start_list_reader;

// The result of comparing some starts. It starts from {0}, and sc_judge_starts frees it.
typedef struct {
    sc_tally starts, pieces, references;
    // The chunks that were searched for starts and references. They are counted so that an area
    // that rightly has none is still a match.
    sc_tally chunks;
    SC_LIST(sc_difference) differences; // the first few
    sc_arena arena;                     // owns that list and its strings
} sc_start_findings;

// Compares a start as the game saved it with simctl's, piece by piece. Either may be NULL.
// `has_types` says that the types of the NBT tags are known, which they are not if it came from
// JSON. Without it, numbers are compared by value alone.
void sc_compare_starts(sc_start_findings *found, sc_difference where, const sc_nbt *expected,
                       const sc_structure_start *actual, bool has_types);

// Compares only whether each side has a start of the structure `id`.
void sc_compare_start_presence(sc_start_findings *found, sc_difference where, const char *id,
                               bool expected, bool actual);

// Returns the start of the structure `id`, or NULL if there is none.
const sc_structure_start *sc_find_start(const sc_structure_starts *starts, const char *id);

// Compares a chunk's references to the starts of one structure, including their order. `expected`
// is the saved array of chunk keys. It may be NULL, unless `count` is 0.
void sc_compare_references(sc_start_findings *found, sc_difference where, const sc_nbt *expected,
                           const sc_structure_start *const *actual, size_t count);

// Adds an array of findings to the case, sets its verdict, and frees what the findings hold.
void sc_judge_starts(const sc_capture *capture, sc_case *judged, sc_start_findings *found,
                     size_t count);
