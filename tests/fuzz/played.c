// The parsers whose results go into a running world.
#include "tests/fuzz/targets.h"

#include "corpus/compression.h"
#include "goldens/captures/checkpoints.h"
#include "replay/expectations.h"
#include "replay/session/flint.h"
#include "replay/simulation/snapshots/snapshot.h"

enum { TICKS = 3, MAX_LINES = 64, MAX_BUILD_BLOCKS = 1 << 18 };

static void tick_and_snapshot(sc_simulation *simulation, sc_error *error) {
    for (int tick = 0; tick < TICKS && !sc_failed(error); tick++)
        sc_simulation_tick(simulation, error);
    if (!sc_failed(error))
        g_string_free(sc_snapshot_take(simulation), true);
}

// A build may be far larger than is quick to place.
void fuzz_build(fuzz_fixture *fixture, const GString *input, sc_error *error) {
    g_autofree char *path = fuzz_file(fixture, "build", input->str, input->len);
    g_autoptr(sc_build) build = sc_build_read(path, error);
    if (!build || MAX(build->size.x, build->size.z) > 64 ||
        (int64_t)build->size.x * build->size.y * build->size.z > MAX_BUILD_BLOCKS)
        return;
    sc_simulation_reset(fixture->simulation);
    // The length of the input chooses how the build is turned.
    sc_transform turn = {(sc_mirror)(input->len % 3), (int)(input->len % 4)};
    sc_apply_input(fixture->simulation,
                   &(sc_input){.kind = SC_INPUT_BUILD, .build = build, .paste.turn = turn}, error);
    tick_and_snapshot(fixture->simulation, error);
}

static sc_session *read_session(const fuzz_fixture *fixture, const GString *input,
                                sc_error *error) {
    g_autoptr(cJSON) json = sc_json_parse(input->str, input->len, "", 1, &(sc_error){0});
    if (json && sc_is_flint_test(json))
        return sc_flint_session(&SC_DOC("flint", json, error));
    g_autofree char *path = fuzz_file(fixture, "session", input->str, input->len);
    return sc_session_read(path, error);
}

// Its lines run in the void, with a tick wherever they have a wait.
void fuzz_session(fuzz_fixture *fixture, const GString *input, sc_error *error) {
    g_autoptr(sc_session) session = read_session(fixture, input, error);
    if (!session || sc_failed(error))
        return;
    sc_simulation_reset(fixture->simulation);
    for (size_t i = 0; i < MIN(session->lines.count, MAX_LINES) && !sc_failed(error); i++) {
        const sc_session_line *line = &session->lines.items[i];
        if (i > 0 && line[-1].tick < line->tick && !sc_simulation_tick(fixture->simulation, error))
            break;
        if (!line->is_expectation)
            sc_apply_input(fixture->simulation, &line->input, error);
        else if (line->expectation.kind != SC_EXPECT_DIGEST)
            sc_judge_expectation(fixture->simulation, NULL, line, &session->arena, error);
    }
    tick_and_snapshot(fixture->simulation, error);
}

// A line is a command, or an input as JSON, and goes through the public API. Those that fail are
// passed over, as in a function. An input that names a build would read files outside the fuzzer's.
void fuzz_commands(fuzz_fixture *fixture, const GString *input, sc_error *error) {
    sc_simulation_reset(fixture->simulation);
    g_autofree char *text = g_strconcat("forceload add 0 0\n", input->str, NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", MAX_LINES);
    for (char **line = lines; *line && !sc_server_failure(fixture->simulation->server); line++) {
        g_autofree char *lower = g_ascii_strdown(*line, -1);
        if (**line != '{')
            sc_simulation_run(fixture->simulation, NULL, *line, NULL, &(sc_error){0});
        else if (!strstr(lower, "build"))
            sc_simulation_apply(fixture->simulation, *line, &(sc_error){0});
    }
    if (!sc_server_failure(fixture->simulation->server))
        tick_and_snapshot(fixture->simulation, error);
}

// The input is what a snapshot's frame holds.
void fuzz_snapshot(fuzz_fixture *fixture, const GString *input, sc_error *error) {
    g_autoptr(GString) frame = sc_compress(SC_ZSTD, input);
    g_string_prepend_len(frame, "SIMCTL\0S\0\0\0\1", 12);
    if (sc_snapshot_restore(fixture->simulation, frame, error))
        tick_and_snapshot(fixture->simulation, error);
}

// The input is a scenario, a form feed, and checkpoints, which are read in each of their forms.
void fuzz_scenario(fuzz_fixture *fixture, const GString *input, sc_error *error) {
    enum { WORK_LIMIT = 1 << 13 };
    static __typeof__(sc_read_excerpt) *const readers[] = {sc_read_excerpt, sc_read_whole_output,
                                                           sc_read_entity_table};
    const char *end = memchr(input->str, '\f', input->len);
    gssize length = end ? end - input->str : (gssize)input->len;
    g_autoptr(GString) scenario =
        g_string_append_len(g_string_new("preload 0\n"), input->str, length);
    g_autoptr(GString) expected = g_string_new(end ? end + 1 : "");
    g_auto(sc_scenario_output) output = {0};
    sc_run_scenario(&(sc_scenario_options){.path = "scenario",
                                           .text = scenario,
                                           .packs = (const char *[]){NULL},
                                           .game = "26.3",
                                           .threads = 1,
                                           .work_limit = WORK_LIMIT},
                    &output, error);
    g_autoptr(sc_report) report = g_new0(sc_report, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(readers); i++) {
        g_auto(sc_checkpoints) checkpoints = {0};
        if (readers[i]("checkpoints", expected, &checkpoints, &(sc_error){0}))
            sc_judge_checkpoints(&checkpoints, &output,
                                 sc_report_add(report, SC_BY_VANILLA, "case"));
    }
}
