// Reads recordings of the real 26.3 server: a scenario, and lines that the server printed for it.
//
// A recording is a folder with scenario.txt, and with checkpoints.txt for some of the lines or
// output.txt for all of them. It may also be a file NAME.scenario.txt with a table NAME.tsv.
#include "goldens/captures/recording.h"

#include "corpus/files.h"
#include "goldens/captures/checkpoints.h"

#define RECORDED_GAME "26.3"
#define SCENARIO_FILE "scenario.txt"

bool sc_is_recording(const char *path) {
    g_autofree char *scenario = g_build_filename(path, SCENARIO_FILE, NULL);
    return g_file_test(scenario, G_FILE_TEST_IS_REGULAR);
}

bool sc_lies_beside_recordings(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GPtrArray) names = sc_list_folder(folder);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *sibling = g_build_filename(folder, names->pdata[i], NULL);
        if (sc_is_recording(sibling))
            return true;
    }
    return false;
}

// Adds the checkpoints of a file, if it is there.
static void read_file(const sc_capture *capture, const char *path,
                      __typeof__(sc_read_excerpt) *read, sc_checkpoints *checkpoints) {
    if (sc_failed(capture->error) || !g_file_test(path, G_FILE_TEST_EXISTS))
        return;
    g_autoptr(GString) text = sc_read_text(path, capture->error);
    if (text)
        read(path, text, checkpoints, capture->error);
}

static sc_tally tally_of(const sc_case *judged) {
    return judged->tallies.items[0];
}

// Some recorders left the server no time for its chunks' tasks, and a recording does not say so.
// This judges it as one of those too, and keeps the judgement with fewer differences. A run that
// stops early has fewer too, so the second must also have compared as much as the first.
static void judge_without_chunk_tasks(sc_scenario_options options,
                                      const sc_checkpoints *checkpoints, sc_case *judged) {
    options.skips_chunk_tasks = true;
    g_auto(sc_scenario_output) output = {0};
    if (!sc_run_scenario(&options, &output, &(sc_error){0}))
        return;
    sc_report scratch = {0};
    sc_case *other = sc_report_add(&scratch, judged->evidence, "%s", judged->name);
    sc_judge_checkpoints(checkpoints, &output, other);
    if (tally_of(other).differ < tally_of(judged).differ &&
        tally_of(other).compared >= tally_of(judged).compared) {
        SC_PUSH(other->notes, "it was judged as a run in which light and players' chunks wait");
        sc_case first = *judged;
        *judged = *other;
        *other = first;
    }
    sc_report_clear(&scratch);
}

static void run_and_judge(const sc_capture *capture, const char *path,
                          const sc_checkpoints *checkpoints) {
    g_autoptr(GString) text = sc_failed(capture->error) ? NULL : sc_read_text(path, capture->error);
    sc_scenario_options options = {.path = path,
                                   .text = text,
                                   .packs = capture->options->packs,
                                   .game = capture->options->game,
                                   .threads = capture->options->threads,
                                   .required_game = sc_game_named(RECORDED_GAME, capture->error)};
    g_auto(sc_scenario_output) output = {0};
    if (!text || !sc_run_scenario(&options, &output, capture->error))
        return;
    sc_case *judged = sc_report_add(capture->report, SC_BY_VANILLA, "%s", capture->path);
    sc_judge_checkpoints(checkpoints, &output, judged);
    if (tally_of(judged).differ > 0)
        judge_without_chunk_tasks(options, checkpoints, judged);
    g_autoptr(GString) command = sc_capture_command(capture, "check");
    if (judged->differences.count > 0)
        judged->reproduce = sc_case_text(judged, "%s", command->str);
}

static void check_folder(const sc_capture *capture, const char *folder) {
    g_autofree char *scenario = g_build_filename(folder, SCENARIO_FILE, NULL);
    g_autofree char *excerpt = g_build_filename(folder, "checkpoints.txt", NULL);
    g_autofree char *whole = g_build_filename(folder, "output.txt", NULL);
    g_auto(sc_checkpoints) checkpoints = {0};
    if (g_file_test(whole, G_FILE_TEST_EXISTS))
        read_file(capture, whole, sc_read_whole_output, &checkpoints);
    else
        read_file(capture, excerpt, sc_read_excerpt, &checkpoints);
    run_and_judge(capture, scenario, &checkpoints);
}

void sc_check_recording(const sc_capture *capture) {
    check_folder(capture, capture->path);
}

static bool is_scenario(const sc_capture *capture) {
    return sc_is_scenario_path(capture->path);
}

static void check_scenario(const sc_capture *capture) {
    if (!g_str_has_suffix(capture->path, "." SCENARIO_FILE)) {
        g_autofree char *folder = g_path_get_dirname(capture->path);
        check_folder(capture, folder);
        return;
    }
    g_autofree char *table = g_strdup_printf(
        "%.*stsv", (int)(strlen(capture->path) - strlen(SCENARIO_FILE)), capture->path);
    g_auto(sc_checkpoints) checkpoints = {0};
    read_file(capture, table, sc_read_entity_table, &checkpoints);
    run_and_judge(capture, capture->path, &checkpoints);
}

const sc_capture_reader sc_scenario_reader = {is_scenario, check_scenario};
