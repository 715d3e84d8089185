// The replay loop. Once T ticks have run, the runner:
//
// 1. applies the inputs and judges the expectations of tick T, in the order of the file;
// 2. closes the tick: it records the changes, judges digests, and writes a row to each CSV file;
// 3. runs game tick T + 1;
// 4. judges the positions that tick T's player lines reported, since they describe that move.
//
// A snapshot is taken between steps 2 and 3. A restored run therefore skips step 1 for the
// snapshot's own tick.
#include "replay/runner.h"

#include "corpus/compression.h"
#include "corpus/files.h"
#include "replay/recording/recorder.h"
#include "replay/recording/trajectory.h"
#include "replay/simulation/session_game.h"
#include "replay/simulation/snapshots/snapshot.h"

// A recording gets a digest expectation this often, so that a replay shows where it diverged.
enum { TICKS_BETWEEN_DIGESTS = 20 };

typedef struct {
    const sc_session *session;
    const sc_replay_options *options;
    sc_simulation *simulation;
    sc_recorder *recorder; // NULL if nothing needs the timeline
    FILE *files[SC_REPLAY_FILES];
    sc_replay_result *result;
    sc_error *error;
    size_t next_line;          // the index of the first line that has not been applied
    size_t first_line_of_tick; // the index of the current tick's first line
} runner;

// Moves the text of the oldest line that has not been recorded into the recording, if there is one.
static void record_next_line(const runner *run) {
    GString *text = run->files[SC_RECORDING_FILE] ? run->options->streamed->unwritten : NULL;
    if (!text)
        return;
    size_t length = strcspn(text->str, "\n") + 1;
    (void)fwrite(text->str, 1, length, run->files[SC_RECORDING_FILE]);
    g_string_erase(text, 0, (gssize)length);
}

// The header is recorded only once tick 0's lines have been read, because they can change a
// stream's feature order and show its version: see read_line in session.c.
static void record_header(const runner *run) {
    sc_session *streamed = run->options->streamed;
    if (!streamed)
        return;
    sc_session_read_past(streamed, 0, run->error);
    sc_simulation_set_order(run->simulation, streamed->order);
    const sc_game *game = run->simulation->provider->generator->game;
    sc_session_game(streamed, NULL, game->name, run->error);
    sc_session_complete_header(streamed, game);
    record_next_line(run);
}

static bool is_digest_expectation(const sc_session_line *line) {
    return line->is_expectation && line->expectation.kind == SC_EXPECT_DIGEST;
}

// Adds an outcome that says why a line was not judged, unless the line has nothing to judge.
static void leave_unjudged(const runner *run, const sc_session_line *line, const char *reason) {
    if (line->is_expectation || sc_has_report(&line->input))
        SC_PUSH_IN(&run->result->arena, run->result->outcomes,
                   (sc_outcome){sc_arena_copy(&run->result->arena, line, sizeof *line),
                                SC_NOT_JUDGED, "", reason});
}

// Marks the lines after the last tick as not judged. A pipe may never end, so the rest of one is
// not read, and the result says that it may hold more expectations.
static void account_for_later_lines(runner *run) {
    static const char reason[] = "it comes after the tick at which --until stopped the run";
    sc_session *streamed = run->options->streamed;
    if (streamed && !sc_session_is_piped(streamed))
        sc_session_read_past(streamed, SC_MAX_SESSION_TICKS, run->error);
    for (size_t i = run->first_line_of_tick; i < run->session->lines.count; i++)
        if (i >= run->next_line || !run->session->lines.items[i].is_expectation)
            leave_unjudged(run, &run->session->lines.items[i], reason);
    if (streamed && streamed->stream)
        run->result->unread = "--until stopped the run before the end of its input";
}

// Applies the lines up to the current tick. With `only_skip` it passes over them instead, for a run
// that is restored from a snapshot, which already has their effects.
static bool apply_lines(runner *run, bool only_skip) {
    int64_t now = sc_ticks_run(run->simulation->level);
    if (run->options->streamed)
        sc_session_read_past(run->options->streamed, now, run->error);
    if (run->options->until_tick < 0)
        run->result->ticks = run->session->ticks;
    // What was read before a bad line is still run, so that a recording keeps it.
    sc_error failure = {0};
    // The expectations between two inputs share this.
    g_autoptr(sc_reach) reach = NULL;
    for (; run->next_line < run->session->lines.count; run->next_line++) {
        const sc_session_line *line = &run->session->lines.items[run->next_line];
        if (line->tick > now)
            break;
        if (line->tick < now)
            run->first_line_of_tick = run->next_line + 1;
        // The digests and reports of the snapshot's own tick are dealt with when that tick closes.
        if (only_skip &&
            (line->tick < now || (line->is_expectation && !is_digest_expectation(line))))
            leave_unjudged(run, line,
                           "it comes before the snapshot that the run was restored from");
        if (!only_skip && line->is_expectation && !is_digest_expectation(line)) {
            reach = reach ? reach : sc_reach_create(run->simulation->server, true);
            SC_PUSH_IN(
                &run->result->arena, run->result->outcomes,
                sc_judge_expectation(run->simulation, reach, line, &run->result->arena, &failure));
        } else if (!only_skip && !line->is_expectation) {
            g_clear_pointer(&reach, sc_reach_free);
            sc_apply_input(run->simulation, &line->input, &failure);
        }
        if (sc_failed(&failure)) {
            *run->error = failure;
            return sc_fail_within(run->error, "%s:%d", run->session->path, line->line);
        }
        record_next_line(run);
    }
    return !sc_failed(run->error);
}

static sc_outcome judge_digest(const runner *run, const sc_session_line *line) {
    sc_arena *arena = &run->result->arena;
    line = sc_arena_copy(arena, line, sizeof *line);
    if (run->options->restore_path)
        return (sc_outcome){line, SC_NOT_JUDGED, "",
                            "a restored run has only a part of the timeline"};
    sc_hash actual = sc_recorder_digest(run->recorder);
    return (sc_outcome){line,
                        sc_hash_equal(&actual, &line->expectation.digest) ? SC_MET : SC_NOT_MET,
                        sc_arena_text(arena, sc_hash_hex(&line->expectation.digest).text),
                        sc_arena_text(arena, sc_hash_hex(&actual).text)};
}

// Records and writes everything about the current tick, once its lines have been applied.
static void close_tick(runner *run, bool is_last) {
    const sc_server *server = run->simulation->server;
    int64_t now = sc_ticks_run(run->simulation->level);
    if (run->recorder)
        sc_record_tick(run->recorder, server);
    sc_server_forget_changes(server);
    for (size_t i = run->first_line_of_tick; i < run->next_line; i++)
        if (is_digest_expectation(&run->session->lines.items[i]))
            SC_PUSH_IN(&run->result->arena, run->result->outcomes,
                       judge_digest(run, &run->session->lines.items[i]));
    if (run->files[SC_PROBE_FILE])
        sc_write_probe_row(run->files[SC_PROBE_FILE], run->options->probes, run->simulation);
    if (run->files[SC_TRAJECTORY_FILE])
        sc_write_trajectory_rows(run->files[SC_TRAJECTORY_FILE], server);
    if (run->files[SC_RECORDING_FILE] && (is_last || now % TICKS_BETWEEN_DIGESTS == 0)) {
        sc_hash digest = sc_recorder_digest(run->recorder);
        (void)fprintf(run->files[SC_RECORDING_FILE],
                      "{\"tick\": %d, \"expect\": {\"digest\": \"timeline\", \"is\": \"%s\"}}\n",
                      (int)now, sc_hash_hex(&digest).text);
    }
}

static void judge_reports(runner *run) {
    for (; run->first_line_of_tick < run->next_line; run->first_line_of_tick++) {
        const sc_session_line *line = &run->session->lines.items[run->first_line_of_tick];
        if (!line->is_expectation && sc_has_report(&line->input))
            SC_PUSH_IN(&run->result->arena, run->result->outcomes,
                       sc_judge_report(run->simulation->server, line, &run->result->arena));
    }
}

static bool restore(runner *run) {
    const char *path = run->options->restore_path;
    g_autoptr(GString) snapshot = sc_read_file(path, SC_MAX_TEXT_BYTES, run->error);
    if (!snapshot)
        return false;
    if (!sc_snapshot_restore(run->simulation, snapshot, run->error) || !apply_lines(run, true))
        return sc_fail_within(run->error, "%s", path);
    if (sc_ticks_run(run->simulation->level) <= run->result->ticks)
        return true;
    sc_fail(run->error, "it is of tick %" G_GINT64_FORMAT ", and the run ends at %d",
            sc_ticks_run(run->simulation->level), run->result->ticks);
    return sc_fail_within(run->error, "%s", path);
}

// Takes a snapshot and restores it at once. That must change nothing, so it tests snapshots.
static bool reload(runner *run) {
    g_autoptr(GString) snapshot = sc_snapshot_take(run->simulation);
    if (run->recorder)
        sc_recorder_change_server(run->recorder);
    return sc_snapshot_restore(run->simulation, snapshot, run->error);
}

// Fails once the timeline is too large for the run file to be read back.
static bool check_timeline_size(const runner *run) {
    const sc_outputs *outputs = &run->options->outputs;
    if (!outputs->file || outputs->digests_only ||
        sc_recorder_timeline(run->recorder)->len <= SC_MAX_TEXT_BYTES)
        return true;
    return sc_fail(run->error,
                   "at tick %d the timeline passes 1 GiB, the most that a run holds: stop sooner "
                   "with --until, or use --digests-only",
                   (int)sc_ticks_run(run->simulation->level));
}

static bool run_ticks(runner *run) {
    const sc_replay_options *options = run->options;
    while (apply_lines(run, false)) {
        int64_t now = sc_ticks_run(run->simulation->level);
        close_tick(run, now == run->result->ticks);
        if (!check_timeline_size(run))
            return sc_fail_within(run->error, "%s", run->session->path);
        if (now == run->result->ticks) {
            account_for_later_lines(run);
            return !sc_failed(run->error);
        }
        bool is_reload_due = options->reload_ticks && now % options->reload_ticks == 0;
        if ((is_reload_due && !reload(run)) || !sc_simulation_tick(run->simulation, run->error))
            return sc_fail_within(run->error, "%s", run->session->path);
        judge_reports(run);
    }
    return false;
}

static void describe_result(const runner *run) {
    sc_replay_result *result = run->result;
    const sc_server *server = run->simulation->server;
    result->provenance = sc_describe_simulation(run->simulation, "run");
    for (size_t i = 0; i < server->unsupported.count; i++) {
        g_autofree char *sentence = sc_describe_unsupported(server->unsupported.items[i]);
        SC_PUSH_IN(&result->arena, result->unsupported, sc_arena_text(&result->arena, sentence));
    }
}

static void store_levels(const runner *run, sc_store *store) {
    sc_store_simulation(run->simulation, store, run->error);
    g_autoptr(cJSON) dimensions = sc_provider_dimensions(run->simulation->provider);
    g_auto(sc_save_base) base = {0};
    if (run->options->outputs.world)
        base = sc_simulation_save_base(run->simulation, run->error);
    sc_store_extras extras = {run->result->provenance, dimensions,
                              run->recorder ? sc_recorder_timeline(run->recorder) : NULL, base};
    if (!sc_failed(run->error))
        sc_store_finish(store, extras, &run->result->total, run->error);
}

static void run_and_store(runner *run, sc_store *store) {
    const sc_replay_options *options = run->options;
    sc_tracer tracer = {0};
    if (run->files[SC_TRACE_FILE])
        sc_tracer_start(&tracer, run->simulation, run->files[SC_TRACE_FILE], options->trace_filter);
    if (run->files[SC_PROBE_FILE])
        sc_write_probe_header(run->files[SC_PROBE_FILE], options->probes);
    if (run->files[SC_TRAJECTORY_FILE])
        sc_write_trajectory_header(run->files[SC_TRAJECTORY_FILE]);
    record_header(run);
    bool is_ready = true;
    if (options->restore_path)
        is_ready = !sc_failed(run->error) && restore(run);
    if (is_ready && run_ticks(run)) {
        g_autoptr(GString) snapshot =
            run->files[SC_SNAPSHOT_FILE] ? sc_snapshot_take(run->simulation) : NULL;
        if (snapshot && sc_snapshot_is_readable(snapshot, run->error))
            sc_write_buffer(run->files[SC_SNAPSHOT_FILE], snapshot);
        describe_result(run);
        if (options->rules)
            sc_session_add_inputs(run->session, options->rules);
        store_levels(run, store);
    }
    sc_server_set_trace_listener(run->simulation->server, NULL);
    sc_tracer_clear(&tracer);
}

// A pipe cannot be played again, so its recording is kept whatever else failed.
static void commit_files(const runner *run) {
    for (int i = 0; i < SC_REPLAY_FILES; i++) {
        bool is_kept_anyway = i == SC_RECORDING_FILE && sc_failed(run->error);
        if (run->files[i])
            sc_output_commit(run->options->files[i], is_kept_anyway ? &(sc_error){0} : run->error);
    }
}

bool sc_replay(const sc_session *session, const sc_replay_options *options,
               sc_replay_result *result, sc_error *error) {
    g_autoptr(sc_simulation) simulation =
        sc_simulation_open(session, options->packs, options->game, options->threads, error);
    g_autoptr(sc_store) store = simulation ? sc_store_create(&options->outputs, error) : NULL;
    if (!store)
        return false;
    bool needs_timeline = options->outputs.file || options->streamed || session->has_digests;
    g_autoptr(sc_recorder) recorder = needs_timeline ? sc_recorder_create() : NULL;
    runner run = {.session = session,
                  .options = options,
                  .simulation = simulation,
                  .recorder = recorder,
                  .result = result,
                  .error = error};
    result->ticks = options->until_tick >= 0 ? options->until_tick : session->ticks;
    for (int i = 0; i < SC_REPLAY_FILES; i++)
        if (options->files[i])
            run.files[i] = sc_output_open(options->files[i], error);
    if (sc_failed(error))
        return false;
    run_and_store(&run, store);
    commit_files(&run);
    return !sc_failed(error);
}

void sc_replay_result_clear(sc_replay_result *result) {
    cJSON_Delete(result->provenance);
    sc_arena_free(&result->arena);
}
