#include "corpus/output/output_kinds.h"

#include "corpus/anvil/settings/level_dat.h"
#include "corpus/builds/build.h"
#include "corpus/files.h"

static bool has(const char *folder, const char *name, GFileTest test) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, test);
}

// Returns whether it is a folder in which every name, hidden ones too, matches the pattern.
static bool holds_only(const char *path, const char *pattern) {
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (!g_regex_match_simple(pattern, name, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0))
            return false;
    return folder != NULL;
}

// A level.dat alone does not make a save, since a stray one can lie in any folder of downloads. The
// folder must also have chunks, or hold nothing but a save's own files.
static bool is_save(const char *folder) {
    return sc_has_level_dat(folder) &&
           (has(folder, "dimensions", G_FILE_TEST_IS_DIR) ||
            has(folder, "region", G_FILE_TEST_IS_DIR) ||
            has(folder, "DIM-1/region", G_FILE_TEST_IS_DIR) ||
            has(folder, "DIM1/region", G_FILE_TEST_IS_DIR) ||
            holds_only(folder, "^(level\\.dat(_old)?|session\\.lock|data|simctl\\.json)$"));
}

static bool is_build(const char *path) {
    g_autoptr(sc_build) build = sc_build_read(path, &(sc_error){0});
    return build != NULL;
}

static bool is_bundle(const char *folder) {
    g_autofree char *command = g_build_filename(folder, "command.txt", NULL);
    return sc_file_starts_like(command, "simctl bisect ") &&
           has(folder, "report.json", G_FILE_TEST_IS_REGULAR);
}

// Every command of a row leaves a log, so a kept folder has at least one.
static bool is_kept_row(const char *folder) {
    return holds_only(folder, "^(actual|expected)(\\.log)?$") &&
           (has(folder, "actual.log", G_FILE_TEST_IS_REGULAR) ||
            has(folder, "expected.log", G_FILE_TEST_IS_REGULAR));
}

const sc_output_kind
    sc_chunk_file_kind = {"a corpus, a run or a digest file",
                          .start = "SIMCTL\\x00C|(?:\\xEF\\xBB\\xBF)?\\s*(?i:simctl digests )"},
    sc_snapshot_kind = {"a snapshot", .start = "SIMCTL\\x00S"},
    sc_sub_chunk_kind = {"a sub-chunk file", .start = "\\{\"simctl_sub_chunks\":"},
    sc_trace_kind = {"a trace", .start = "\\{\"tick\":\\d+,\"phase\":"},
    sc_probe_kind = {"a table of probes", .start = "tick,state -?\\d+ "},
    sc_trajectory_kind = {"a trajectory", .start = "tick,player,dimension,"},
    sc_session_kind = {"a session", .start = SC_SESSION_START},
    sc_recording_kind = {"a session", .cannot_be_made_again = true, .start = SC_SESSION_START},
    sc_image_kind = {"a PNG image", .start = "\\x89PNG\\r\\n"},
    sc_order_file_kind = {"an order of features", .start = "# The order of decoration that fits "},
    sc_build_kind = {"a build", .recognises = is_build},
    sc_save_kind = {"a saved world", .is_folder = true, .recognises = is_save},
    sc_bundle_kind = {"a bundle", .is_folder = true, .recognises = is_bundle},
    sc_kept_row_kind = {"what a row left", .is_folder = true, .recognises = is_kept_row};

bool sc_is_of_kind(const char *path, const sc_output_kind *kind) {
    return kind->recognises ? kind->recognises(path) : sc_file_starts_like(path, kind->start);
}
