// What libFuzzer drives: each target hands bytes to one of simctl's parsers, and uses the result.
#pragma once

#include "replay/simulation/simulation.h"

typedef struct {
    const char *folder;        // for the parsers that read files
    sc_simulation *simulation; // kept between inputs, since opening one is slow
} fuzz_fixture;

typedef void fuzz_target(fuzz_fixture *fixture, const GString *input, sc_error *error);

fuzz_target fuzz_nbt, fuzz_snbt, fuzz_region, fuzz_corpus, fuzz_pack, fuzz_zip, fuzz_mapping;
fuzz_target fuzz_build, fuzz_session, fuzz_commands, fuzz_snapshot, fuzz_hashes, fuzz_scenario;
fuzz_target fuzz_upgrade, fuzz_save;

// Writes a file under the fixture's folder. Free its path with g_free.
char *fuzz_file(const fuzz_fixture *fixture, const char *name, const char *bytes, size_t size);

// Runs a save for one tick, and makes its changed files. A player joins if `text` has a position.
void fuzz_run_save(const char *path, const char *text, sc_error *error);
