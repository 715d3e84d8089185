// The parsers whose results go into a running world.
#include "tests/fuzz/targets.h"

#include "corpus/compression.h"
#include "replay/expectations.h"
#include "replay/session/flint.h"
#include "replay/simulation/snapshot.h"

enum { TICKS = 3, MOST_LINES = 64, MOST_CELLS = 1 << 18 };

static void run_on(sc_simulation *simulation, sc_error *error) {
    for (int tick = 0; tick < TICKS && !sc_failed(error); tick++)
        sc_simulation_tick(simulation, error);
    if (!sc_failed(error))
        g_string_free(sc_snapshot_take(simulation), true);
}

// A build may be far larger than is quick to place.
void fuzz_build(fuzz_bench *bench, const GString *input, sc_error *error) {
    g_autofree char *path = fuzz_file(bench, "build", input->str, input->len);
    g_autoptr(sc_build) build = sc_build_read(path, error);
    if (!build || MAX(build->size.x, build->size.z) > 64 ||
        (int64_t)build->size.x * build->size.y * build->size.z > MOST_CELLS)
        return;
    sc_simulation_reset(bench->simulation);
    sc_apply_input(bench->simulation,
                   &(sc_input){.kind = SC_INPUT_BUILD, .build = build, .slot = -1, .game_mode = -1},
                   error);
    run_on(bench->simulation, error);
}

static sc_session *read_session(const fuzz_bench *bench, const GString *input, sc_error *error) {
    g_autoptr(cJSON) json = sc_json_parse(input->str, input->len, "", 1, &(sc_error){0});
    if (json && sc_is_flint_test(json))
        return sc_flint_session(&(sc_doc){"flint", json, error});
    g_autofree char *path = fuzz_file(bench, "session", input->str, input->len);
    return sc_session_read(path, error);
}

// Its lines run in the void, with a tick wherever they have a wait.
void fuzz_session(fuzz_bench *bench, const GString *input, sc_error *error) {
    g_autoptr(sc_session) session = read_session(bench, input, error);
    if (!session || sc_failed(error))
        return;
    sc_simulation_reset(bench->simulation);
    for (size_t i = 0; i < MIN(session->lines.count, MOST_LINES) && !sc_failed(error); i++) {
        const sc_session_line *line = &session->lines.items[i];
        if (i > 0 && line[-1].tick < line->tick && !sc_simulation_tick(bench->simulation, error))
            break;
        if (!line->is_expectation)
            sc_apply_input(bench->simulation, &line->input, error);
        else if (line->expectation.kind != SC_EXPECT_DIGEST)
            sc_judge_expectation(bench->simulation, line, &session->arena, error);
    }
    run_on(bench->simulation, error);
}

// A line is a command. Those that fail are passed over, as in a function.
void fuzz_commands(fuzz_bench *bench, const GString *input, sc_error *error) {
    sc_simulation_reset(bench->simulation);
    g_autofree char *text = g_strconcat("forceload add 0 0\n", input->str, NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", MOST_LINES);
    for (char **line = lines; *line && !sc_server_failure(bench->simulation->server); line++)
        sc_apply_input(bench->simulation, &(sc_input){.command = *line}, &(sc_error){0});
    if (!sc_server_failure(bench->simulation->server))
        run_on(bench->simulation, error);
}

// The input is what a snapshot's frame holds.
void fuzz_snapshot(fuzz_bench *bench, const GString *input, sc_error *error) {
    g_autoptr(GString) frame = sc_compress(SC_ZSTD, input);
    g_string_prepend_len(frame, "SIMCTL\0S\0\0\0\1", 12);
    if (sc_snapshot_restore(bench->simulation, frame, error))
        run_on(bench->simulation, error);
}
