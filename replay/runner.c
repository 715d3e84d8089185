#include "replay/runner.h"

#include "corpus/compression.h"
#include "corpus/files.h"
#include "replay/recording/recorder.h"
#include "replay/recording/trajectory.h"
#include "replay/simulation/snapshot.h"

enum { TICKS_BETWEEN_DIGESTS = 20 };

typedef struct {
    const sc_session *session;
    const sc_replay_options *options;
    sc_simulation *simulation;
    sc_recorder *recorder; // NULL if no run is being written
    FILE *files[SC_REPLAY_FILES];
    sc_replay_result *result;
    sc_error *error;
    size_t next_line, tick_start; // the first line of this tick
} runner;

static void record_a_line(const runner *run) {
    GString *text = run->files[SC_RECORDING_FILE] ? run->options->growing->unwritten : NULL;
    size_t length = text ? strcspn(text->str, "\n") + 1 : 0;
    if (!text)
        return;
    (void)fwrite(text->str, 1, length, run->files[SC_RECORDING_FILE]);
    g_string_erase(text, 0, (gssize)length);
}

// The lines of tick 0 may show that a stream is a recording in another order.
static void record_header(const runner *run) {
    sc_session *growing = run->options->growing;
    if (!growing)
        return;
    sc_session_read_past(growing, 0, run->error);
    sc_simulation_set_order(run->simulation, growing->order);
    sc_session_record_order(growing);
    record_a_line(run);
}

static bool is_a_digest(const sc_session_line *line) {
    return line->is_expectation && line->expectation.kind == SC_EXPECT_DIGEST;
}

// Does nothing for a line that has nothing to judge.
static void leave_unjudged(const runner *run, const sc_session_line *line, const char *reason) {
    if (line->is_expectation || sc_has_report(&line->input))
        SC_PUSH(run->result->outcomes,
                (sc_outcome){sc_arena_copy(&run->result->arena, line, sizeof *line), SC_NOT_JUDGED,
                             "", reason});
}

// A pipe may never end, so what is left of one is not read, and may hold expectations.
static void account_for_later_lines(runner *run) {
    static const char reason[] = "it comes after the tick at which --until stopped the run";
    sc_session *growing = run->options->growing;
    if (growing && !sc_session_is_piped(growing))
        sc_session_read_past(growing, SC_MAX_SESSION_TICKS, run->error);
    for (size_t i = run->tick_start; i < run->session->lines.count; i++)
        if (i >= run->next_line || !run->session->lines.items[i].is_expectation)
            leave_unjudged(run, &run->session->lines.items[i], reason);
    if (growing && growing->stream)
        run->result->unread = "--until stopped the run before the end of its input";
}

// A snapshot is taken after its tick's lines, so those are passed over when it is restored.
static bool apply_lines(runner *run, bool only_skip) {
    int64_t now = run->simulation->level->game_time;
    if (run->options->growing)
        sc_session_read_past(run->options->growing, now, run->error);
    if (run->options->until_tick < 0)
        run->result->ticks = run->session->ticks;
    // What was read before a bad line is still run, so that a recording keeps it.
    sc_error failure = {0};
    for (; run->next_line < run->session->lines.count; run->next_line++) {
        const sc_session_line *line = &run->session->lines.items[run->next_line];
        if (line->tick > now)
            break;
        run->tick_start = line->tick < now ? run->next_line + 1 : run->tick_start;
        // The digests and reports of the snapshot's own tick are dealt with when that tick closes.
        if (only_skip && (line->tick < now || (line->is_expectation && !is_a_digest(line))))
            leave_unjudged(run, line,
                           "it comes before the snapshot that the run was restored from");
        if (!only_skip && line->is_expectation && !is_a_digest(line))
            SC_PUSH(run->result->outcomes,
                    sc_judge_expectation(run->simulation, line, &run->result->arena, &failure));
        else if (!only_skip && !line->is_expectation)
            sc_apply_input(run->simulation, &line->input, &failure);
        if (sc_failed(&failure)) {
            *run->error = failure;
            return sc_fail_within(run->error, "%s:%d", run->session->path, line->line);
        }
        record_a_line(run);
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

// Writes all that is kept of a tick, after its lines.
static void close_tick(runner *run, bool is_last) {
    const sc_server *server = run->simulation->server;
    int64_t now = run->simulation->level->game_time;
    if (run->recorder)
        sc_record_tick(run->recorder, server);
    SC_EACH_LEVEL (level, server) {
        sc_level_forget_changes(level);
    }
    for (size_t i = run->tick_start; i < run->next_line; i++)
        if (is_a_digest(&run->session->lines.items[i]))
            SC_PUSH(run->result->outcomes, judge_digest(run, &run->session->lines.items[i]));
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
    for (; run->tick_start < run->next_line; run->tick_start++) {
        const sc_session_line *line = &run->session->lines.items[run->tick_start];
        if (!line->is_expectation && sc_has_report(&line->input))
            SC_PUSH(run->result->outcomes,
                    sc_judge_report(run->simulation->server, line, &run->result->arena));
    }
}

static bool restore(runner *run) {
    const char *path = run->options->restore_path;
    g_autoptr(GString) snapshot = sc_read_file(path, SC_MAX_TEXT_BYTES, run->error);
    if (!snapshot)
        return false;
    if (sc_snapshot_restore(run->simulation, snapshot, run->error) && apply_lines(run, true) &&
        run->simulation->level->game_time > run->result->ticks)
        sc_fail(run->error, "it is of tick %" G_GINT64_FORMAT ", and the run ends at %d",
                run->simulation->level->game_time, run->result->ticks);
    return !sc_failed(run->error) || sc_fail_within(run->error, "%s", path);
}

static bool reload(runner *run) {
    g_autoptr(GString) snapshot = sc_snapshot_take(run->simulation);
    if (run->recorder)
        sc_recorder_change_server(run->recorder);
    return sc_snapshot_restore(run->simulation, snapshot, run->error);
}

static bool is_timeline_readable(const runner *run) {
    const sc_outputs *outputs = &run->options->outputs;
    return !outputs->file || outputs->digests_only ||
           sc_recorder_timeline(run->recorder)->len <= SC_MAX_TEXT_BYTES ||
           sc_fail(run->error,
                   "at tick %d the timeline passes 1 GiB, the most that a run holds: stop sooner "
                   "with --until, or use --digests-only",
                   (int)run->simulation->level->game_time);
}

static bool run_ticks(runner *run) {
    const sc_replay_options *options = run->options;
    while (apply_lines(run, false)) {
        int64_t now = run->simulation->level->game_time;
        close_tick(run, now == run->result->ticks);
        if (!is_timeline_readable(run))
            return sc_fail_within(run->error, "%s", run->session->path);
        if (now == run->result->ticks) {
            account_for_later_lines(run);
            return !sc_failed(run->error);
        }
        if ((options->reload_ticks && now % options->reload_ticks == 0 && !reload(run)) ||
            !sc_simulation_tick(run->simulation, run->error))
            return sc_fail_within(run->error, "%s", run->session->path);
        judge_reports(run);
    }
    return false;
}

static void describe(const runner *run) {
    sc_replay_result *result = run->result;
    const sc_server *server = run->simulation->server;
    result->provenance = sc_describe_simulation(run->simulation, "run");
    for (size_t i = 0; i < server->unsupported.count; i++) {
        g_autofree char *sentence = sc_describe_unsupported(server->unsupported.items[i]);
        SC_PUSH(result->unsupported, sc_arena_text(&result->arena, sentence));
    }
}

static void store_levels(const runner *run, sc_store *store) {
    sc_store_simulation(run->simulation, store, run->error);
    g_autoptr(cJSON) dimensions = sc_generator_dimensions(run->simulation->world->generator);
    sc_store_extras extras = {run->result->provenance, dimensions,
                              run->recorder ? sc_recorder_timeline(run->recorder) : NULL};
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
    if ((!options->restore_path || (!sc_failed(run->error) && restore(run))) && run_ticks(run)) {
        g_autoptr(GString) snapshot =
            run->files[SC_SNAPSHOT_FILE] ? sc_snapshot_take(run->simulation) : NULL;
        if (snapshot && sc_snapshot_is_readable(snapshot, run->error))
            sc_write_buffer(run->files[SC_SNAPSHOT_FILE], snapshot);
        describe(run);
        if (options->rules)
            sc_session_add_inputs(run->session, options->rules);
        store_levels(run, store);
    }
    sc_server_watch(run->simulation->server, NULL);
    sc_tracer_clear(&tracer);
}

// A pipe cannot be played again, so its recording is kept whatever else failed.
static void commit_files(const runner *run) {
    for (int i = 0; i < SC_REPLAY_FILES; i++) {
        bool is_salvaged = i == SC_RECORDING_FILE && sc_failed(run->error);
        if (run->files[i])
            sc_output_commit(run->options->files[i], is_salvaged ? &(sc_error){0} : run->error);
    }
}

bool sc_replay(const sc_session *session, const sc_replay_options *options,
               sc_replay_result *result, sc_error *error) {
    g_autoptr(sc_simulation) simulation =
        sc_simulation_open(session, options->packs, options->threads, error);
    g_autoptr(sc_store) store = simulation ? sc_store_create(&options->outputs, error) : NULL;
    if (!store)
        return false;
    g_autoptr(sc_recorder) recorder =
        options->outputs.file || options->growing || session->has_digests ? sc_recorder_create()
                                                                          : NULL;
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
    g_free(result->outcomes.items);
    g_free(result->unsupported.items);
    cJSON_Delete(result->provenance);
    sc_arena_free(&result->arena);
}
