// One capture being checked, and what the readers of all kinds need.
#pragma once

#include "goldens/check.h"
#include "worldgen/ladder/generator.h"

typedef struct {
    const char *path;
    const GString *text;
    const char *first_line; // that is not blank
    sc_doc doc;             // with no root unless the text is one JSON value
    const sc_check_options *options;
    sc_report *report;
    GPtrArray *session_inputs; // a session adds copies of the paths that it reads
    sc_error *error;           // a failure becomes a case of its own
} sc_capture;

typedef struct {
    bool (*recognises)(const sc_capture *capture);
    void (*check)(const sc_capture *capture);
} sc_capture_reader;

// NULL, as unsupported, unless the packs define a world.
sc_generator *sc_capture_generator(const sc_capture *capture, int64_t seed, const char *dimension,
                                   const char *preset);

// Likewise, with the check's own packs and vector width in place of those in `options`.
sc_generator *sc_capture_generator_with(const sc_capture *capture, sc_generator_options options);

// Whether the options leave that chunk in.
bool sc_capture_wants(const sc_capture *capture, const char *dimension, sc_chunk_pos chunk);

// `simctl VERB PATH` and the packs.
GString *sc_capture_command(const sc_capture *capture, const char *verb);

// Settles a case, and gives it a command that reproduces its first difference.
void sc_capture_settle(const sc_capture *capture, sc_case *judged);

// Generates the chunk to the status of `expected`, and adds a case that compares their blocks.
// Dumps are made without structures, so this turns off the generator's.
void sc_capture_compare_blocks(const sc_capture *capture, sc_generator *generator,
                               const sc_chunk *expected);
