// A capture that is being checked, and the helpers that capture readers share.
//
// A reader reproduces its capture in simctl and adds cases to the report. It may read a level, but
// it changes one only through sc_apply_input and sc_simulation_step, as any other user of the
// engine does.
#pragma once

#include "goldens/check.h"
#include "worldgen/ladder/generator.h"

// One capture. For one that is a folder, `text`, `first_line` and `doc` are not set.
typedef struct {
    const char *path;
    const GString *text;    // the whole file
    const char *first_line; // the first that is neither blank nor from the game's log
    sc_doc doc;             // has no root unless the text is one JSON value
    const sc_check_options *options;
    sc_report *report;
    GPtrArray *session_inputs; // a session adds copies of the paths that it reads
    struct sc_build_world *build_world;
    sc_error *error; // a failure that is left here becomes a case of its own
} sc_capture;

// The reader of one kind of capture file. check.c lists them all.
typedef struct {
    // Says whether the file is of this kind. It must not report errors.
    bool (*recognises)(const sc_capture *capture);
    // Reproduces the capture, and adds its cases to the report.
    void (*check)(const sc_capture *capture);
} sc_capture_reader;

// Creates a generator from the check's packs. Captures of the game cannot be reproduced with the
// built-in pack, so if the packs define no world this fails as unsupported. Returns NULL on
// failure, or if the capture has failed already.
sc_generator *sc_capture_generator(const sc_capture *capture, int64_t seed, const char *dimension,
                                   const char *preset);

// Like sc_capture_generator, but from full options. Their packs and vector width are replaced by
// the check's.
sc_generator *sc_capture_generator_with(const sc_capture *capture, sc_generator_options options);

// Whether the chunk is within the check's --dimension and --area.
bool sc_capture_wants(const sc_capture *capture, const char *dimension, sc_chunk_pos chunk);

// Returns the command line `simctl VERB PATH`, with a --pack for each pack. The caller frees it.
GString *sc_capture_command(const sc_capture *capture, const char *verb);

// Sets a case's verdict from its tallies, and gives it a command that reproduces its first
// difference, if it has one.
void sc_capture_finish_case(const sc_capture *capture, sc_case *judged);

// Generates the chunk to the status of `expected`, and adds a case that compares their blocks.
// Dumps are made without structures, so this turns structures off in the generator for good.
void sc_capture_compare_blocks(const sc_capture *capture, sc_generator *generator,
                               const sc_chunk *expected);
