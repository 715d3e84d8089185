// One program for every target: SIMCTL_FUZZ_TARGET chooses, and SIMCTL_FUZZ_FOLDER is its scratch.
#include "tests/fuzz/targets.h"

#include "corpus/files.h"
#include "sim/data/identifier.h"

static fuzz_fixture shared_fixture;
static fuzz_target *chosen;

char *fuzz_file(const fuzz_fixture *fixture, const char *name, const char *bytes, size_t size) {
    char *path = g_build_filename(fixture->folder, name, NULL);
    sc_write_file_in(fixture->folder, name, bytes, size, &(sc_error){0});
    return path;
}

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    static const char *const names[] = {"nbt",     "snbt",   "region",   "corpus",   "pack",
                                        "zip",     "build",  "session",  "commands", "snapshot",
                                        "mapping", "hashes", "scenario", "upgrade",  "save"};
    static fuzz_target *const targets[] = {fuzz_nbt,      fuzz_snbt,     fuzz_region,  fuzz_corpus,
                                           fuzz_pack,     fuzz_zip,      fuzz_build,   fuzz_session,
                                           fuzz_commands, fuzz_snapshot, fuzz_mapping, fuzz_hashes,
                                           fuzz_scenario, fuzz_upgrade,  fuzz_save};
    const char *name = g_getenv("SIMCTL_FUZZ_TARGET");
    int index = sc_find_name(name ? name : "", names, G_N_ELEMENTS(names));
    shared_fixture.folder = g_getenv("SIMCTL_FUZZ_FOLDER");
    g_assert(index >= 0 && shared_fixture.folder);
    chosen = targets[index];
    shared_fixture.simulation =
        sc_simulation_open(sc_session_create(""), g_new0(const char *, 1), NULL, 1, &(sc_error){0});
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    g_autoptr(GString) input = g_string_new_len((const char *)bytes, (gssize)size);
    chosen(&shared_fixture, input, &(sc_error){0});
    return 0;
}
