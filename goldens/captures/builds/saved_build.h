// Checking a build that a player saved against the game that saved it. docs/builds.md has the
// rules.
#pragma once

#include "goldens/captures/capture.h"
#include "replay/simulation/simulation.h"

// How long a build runs.
enum { SC_REST_TICKS = 200 };

// The empty world in which builds run. Opening the packs takes longer than most builds do, so one
// call of sc_check opens it once, for its first build, and frees it.
typedef struct sc_build_world {
    sc_session *session;
    sc_simulation *simulation;
} sc_build_world;

// A build that has just been placed as it was saved, in an empty world.
typedef struct {
    const sc_build *build;
    sc_simulation *simulation;
    sc_pos at;
} sc_placed_build;

// Adds one case, which compares the build's comparators and then runs it.
void sc_check_saved_build(const sc_capture *capture, sc_placed_build placed);

// Returns whether the case is one of those.
bool sc_is_saved_build_case(const sc_case *judged);

// Returns why the file does not show a build at rest, or NULL if it does. The text is in the case's
// arena.
const char *sc_sign_of_motion(const sc_build *build, sc_case *judged);

// Adds a tally of the comparators whose signal is the saved one, and their differences.
void sc_compare_comparators(sc_placed_build placed, sc_case *judged);

// Returns whether the file says what is at that place in the build, even if that is air.
bool sc_build_covers(const sc_build *build, sc_pos pos);
