// Both sides first run the whole job, and their outputs are compared. What follows depends on the
// job.
//
// A run has a timeline, so the comparison already gives the first tick that differs. Each side is
// replayed up to that tick with tracing on, and its trace says what wrote the block.
//
// A corpus holds only the last stage, so the first stage that differs is found by a binary search
// over the chunk statuses. `simctl show block` then says what wrote the block.
#include "goldens/bisect/pinpoint.h"

#include "corpus/corpus_files/provenance.h"
#include "corpus/files.h"
#include "goldens/bisect/cause.h"
#include "goldens/editable_session.h"
#include "sim/world/status.h"

static const char *const side_names[2] = {"expected", "actual"};

typedef struct {
    sc_side sides[2];
    sc_diff_options options;
    const char *bundle;
    sc_scratch *scratch;
    const char *outputs[2]; // of the whole job
    sc_case *judged;
    sc_error *error;
} search;

// Returns the path of a file in the bundle. The text lasts as long as the case.
static const char *in_bundle(search *self, const char *name, const char *suffix) {
    return sc_case_text(self->judged, "%s/%s%s", self->bundle, name, suffix);
}

static bool can_run(const search *self, int side, sc_job_kind kind) {
    return self->sides[side].program && self->sides[side].job.kind == kind;
}

// Runs a side with more arguments, which shorten a job that it has already run. A failure is only
// noted, since the difference is known without it.
static bool run_again(search *self, int side, const GPtrArray *more, const char *out) {
    sc_side_result result =
        sc_run_side(&self->sides[side], sc_argv_items(more), out, self->scratch, self->error);
    if (result.kind != SC_SIDE_RAN)
        SC_PUSH(self->judged->notes, sc_case_text(self->judged, "asked for more, %s %s",
                                                  self->sides[side].name, result.how));
    return result.kind == SC_SIDE_RAN;
}

// Compares two outputs in these layers, or in those of the options if `layers` is 0. Returns the
// worst case, which stays in `report` for the caller to clear, or NULL on failure.
static sc_case *compare(search *self, const char *const paths[2], sc_layer_set layers,
                        sc_report *report) {
    sc_diff_options options = self->options;
    size_t first = report->count;
    if (layers)
        options.layers = layers;
    if (sc_failed(self->error) || !sc_diff(paths[0], paths[1], &options, report, self->error))
        return NULL;
    return sc_report_worst(report, first);
}

// Adds a note for each cause that is not NULL, and frees it.
static void note_causes(search *self, char *causes[2], const char *when) {
    for (int side = 0; side < 2; side++) {
        if (causes[side])
            SC_PUSH(self->judged->notes,
                    sc_case_text(self->judged, "%s%s: %s", side_names[side], when, causes[side]));
        g_free(causes[side]);
    }
}

// Leaves in the bundle each side's state after the tick, and its trace of that tick. Returns
// whether both sides could be run.
static bool replay_to(search *self, int32_t tick, const char *prefix, const char *states[2]) {
    bool has_both = true;
    for (int side = 0; side < 2; side++) {
        g_autofree char *name = g_strconcat(prefix, side_names[side], NULL);
        g_autoptr(GPtrArray) more = sc_argv_create(NULL, NULL);
        sc_argv_add(more, "--until=%d", tick);
        sc_argv_add(more, "--trace=%s", in_bundle(self, name, ".trace.jsonl"));
        sc_argv_add(more, "--trace-ticks=%d", tick);
        states[side] = in_bundle(self, name, ".run");
        if (!can_run(self, side, SC_JOB_REPLAY) || !run_again(self, side, more, states[side]))
            has_both = false;
    }
    return has_both;
}

static void explain_tick(search *self, const sc_difference *where, const char *prefix) {
    char *causes[2];
    for (int side = 0; side < 2; side++) {
        g_autofree char *name = g_strconcat(prefix, side_names[side], NULL);
        causes[side] = sc_cause_in_trace(in_bundle(self, name, ".trace.jsonl"), where);
    }
    note_causes(self, causes, sc_case_text(self->judged, ", tick %d", where->tick));
}

// Gives the first difference a position if it has none. A timeline names the blocks that changed,
// but has only digests of the other layers, so the full states after that tick are compared. For a
// chunk that was loaded in that tick the timeline does not even name the layer, and any will do.
static void find_position(search *self, sc_difference *first, const char *const states[2]) {
    sc_report report = {0};
    const sc_case *judged = compare(self, states, 0, &report);
    const char *layer = strcmp(first->subject, "chunk") == 0 ? "" : first->subject;
    // Difference 0 is the timeline's own again.
    for (size_t i = 1; judged && !first->has_pos && i < judged->differences.count; i++) {
        sc_difference where = judged->differences.items[i];
        if (!where.has_pos || !g_str_has_prefix(where.subject, layer))
            continue;
        sc_difference located = sc_difference_at(first->dimension, where.pos);
        located.has_tick = true;
        located.tick = first->tick;
        located.subject = sc_case_text(self->judged, "%s", where.subject);
        located.expected = sc_case_text(self->judged, "%s", where.expected);
        located.actual = sc_case_text(self->judged, "%s", where.actual);
        *first = located;
    }
    sc_report_clear(&report);
}

// Leaves in the bundle a snapshot from the tick before this one, which either side can give.
static void keep_last_match(search *self, int32_t tick) {
    int side = can_run(self, 0, SC_JOB_REPLAY) ? 0 : 1;
    if (tick == 0 || !can_run(self, side, SC_JOB_REPLAY))
        return;
    g_autoptr(GPtrArray) more = sc_argv_create(NULL, NULL);
    sc_argv_add(more, "--until=%d", tick - 1);
    sc_argv_add(more, "--snapshot=%s", in_bundle(self, "last-match", ".snapshot"));
    run_again(self, side, more, sc_scratch_path(self->scratch, "last-match.run"));
}

// If the sides first differ in something else, such as a pending tick, this also explains the first
// block that differs, since that is what the user sees.
static void add_first_block(search *self) {
    sc_report report = {0};
    const sc_case *blocks = compare(self, self->outputs, 1U << SC_LAYER_BLOCKS, &report);
    if (blocks && blocks->differences.count && blocks->differences.items[0].has_tick &&
        blocks->differences.items[0].has_pos) {
        const char *states[2];
        sc_case_add_difference(self->judged, blocks->differences.items[0]);
        replay_to(self, blocks->differences.items[0].tick, "first-block.", states);
        explain_tick(self, &blocks->differences.items[0], "first-block.");
    }
    sc_report_clear(&report);
}

static void pinpoint_tick(search *self) {
    sc_difference *first = &self->judged->differences.items[0];
    const char *states[2];
    self->judged->differences.count = 1;
    if (replay_to(self, first->tick, "", states))
        find_position(self, first, states);
    explain_tick(self, first, "");
    keep_last_match(self, first->tick);
    if (strcmp(first->subject, sc_layer_names[SC_LAYER_BLOCKS]) != 0)
        add_first_block(self);
}

static bool generate_to(search *self, sc_status status, const char *paths[2]) {
    g_autoptr(GPtrArray) more = sc_argv_create("--status", sc_status_name(status), NULL);
    bool has_both = true;
    for (int side = 0; side < 2 && has_both; side++) {
        paths[side] = sc_scratch_path(self->scratch, "%s.%d", side_names[side], (int)status);
        has_both = run_again(self, side, more, paths[side]);
    }
    return has_both;
}

// Returns the version of the game that made a side's output.
static const sc_game *game_of(const search *self, int side) {
    g_autoptr(sc_source) source = sc_source_open(self->outputs[side], &(sc_error){0});
    const sc_game *game = source ? sc_provenance_game(source->provenance, &(sc_error){0}) : NULL;
    return game ? game : sc_default_game();
}

// Returns a stage that differs, and that follows one which does not. The search's outputs become
// those of that stage. A status that only one of two versions has is passed over, since the other
// divides the same work in another way.
static sc_status find_stage(search *self, const sc_game *const games[2]) {
    sc_status stages[SC_STATUS_COUNT], last = self->sides[1].job.status;
    int same = 0, differs = 0;
    for (sc_status status = SC_STATUS_EMPTY; status < last; status++)
        if (sc_game_has_status(games[0], status) == sc_game_has_status(games[1], status))
            stages[differs++] = status;
    stages[differs] = last;
    const char *paths[2];
    while (same + 1 < differs) {
        int middle = (same + differs) / 2;
        if (!generate_to(self, stages[middle], paths))
            break;
        sc_report report = {0};
        const sc_case *judged = compare(self, paths, 0, &report);
        if (judged && judged->verdict == SC_DIFFERS) {
            differs = middle;
            memcpy(self->outputs, paths, sizeof paths);
        } else {
            same = middle;
            sc_copy_tree(paths[0], in_bundle(self, "last-match", ".corpus"), self->error);
        }
        sc_report_clear(&report);
    }
    return stages[differs];
}

// Copies a comparison's case into the search's own, with its text. The list of ticks is kept from
// the first comparison that has one.
static void take_findings(search *self, sc_case *from) {
    sc_case *judged = self->judged;
    judged->verdict = from->verdict;
    judged->reason = from->reason ? sc_case_text(judged, "%s", from->reason) : NULL;
    if (!judged->ticks)
        judged->ticks = g_steal_pointer(&from->ticks);
    cJSON_Delete(judged->map);
    judged->map = g_steal_pointer(&from->map);
    for (size_t i = 0; i < from->differences.count; i++)
        sc_case_add_difference(judged, from->differences.items[i]);
    for (size_t i = 0; i < from->tallies.count; i++)
        SC_PUSH(judged->tallies, from->tallies.items[i]);
    for (size_t i = 0; i < judged->tallies.count; i++)
        judged->tallies.items[i].unit = sc_case_text(judged, "%s", judged->tallies.items[i].unit);
    for (size_t i = 0; i < from->notes.count; i++)
        SC_PUSH(judged->notes, sc_case_text(judged, "%s", from->notes.items[i]));
}

// Replaces the case's findings with those of comparing the search's outputs.
static void judge_outputs(search *self) {
    sc_report report = {0};
    sc_case *judged = compare(self, self->outputs, 0, &report);
    self->judged->differences.count = self->judged->tallies.count = self->judged->notes.count = 0;
    if (judged)
        take_findings(self, judged);
    sc_report_clear(&report);
}

// The stages can be searched only if both sides can run `gen`, to the same status.
static void pinpoint_stage(search *self) {
    sc_status status = self->sides[1].job.status;
    bool can_search_stages = can_run(self, 0, SC_JOB_GEN) && can_run(self, 1, SC_JOB_GEN) &&
                             self->sides[0].job.status == status;
    const sc_game *const games[2] = {game_of(self, 0), game_of(self, 1)};
    if (can_search_stages) {
        status = find_stage(self, games);
        judge_outputs(self);
    }
    if (self->judged->differences.count == 0)
        return;
    sc_difference *first = &self->judged->differences.items[0];
    char *causes[2] = {0};
    first->stage = can_search_stages ? sc_status_name_in(games[1], status) : NULL;
    if (strcmp(first->subject, sc_layer_names[SC_LAYER_BLOCKS]) == 0 && first->has_pos &&
        (!can_search_stages || status >= SC_STATUS_FEATURES))
        sc_causes_in_generation(self->sides, first, status, self->bundle, causes, self->error);
    note_causes(self, causes, "");
}

// Copies each side's session into the bundle, with its builds and saves. One that this simctl
// cannot read is copied as it is.
static void keep_inputs(search *self) {
    for (int side = 0; side < 2; side++) {
        const char *session_path = self->sides[side].job.session,
                   *other = self->sides[1 - side].job.session;
        bool is_shared = !other || g_strcmp0(session_path, other) == 0;
        sc_error unread = {0};
        g_autoptr(sc_editable_session) session =
            session_path ? sc_editable_session_read(session_path, &unread) : NULL;
        const char *copy = in_bundle(self, is_shared ? "session" : side_names[side], ".jsonl");
        if (session)
            sc_editable_session_write_with_files(session, copy, self->error);
        else if (session_path)
            sc_copy_tree(session_path, copy, self->error);
    }
}

// Copies a side's whole output into the bundle, unless its state at the first tick is already
// there.
static void keep_states(search *self, const char *suffix) {
    for (int side = 0; side < 2; side++) {
        const char *path = in_bundle(self, side_names[side], suffix);
        if (self->outputs[side] && !g_file_test(path, G_FILE_TEST_EXISTS))
            sc_copy_tree(self->outputs[side], path, self->error);
    }
}

// Finds the shortest replay at which the actual side crashes, by a binary search over --until.
static void find_crashing_tick(search *self, sc_side_result result) {
    sc_error unread = {0};
    g_autoptr(sc_editable_session) session =
        sc_editable_session_read(self->sides[1].job.session, &unread);
    int32_t last_good = -1, first_bad = session ? sc_json_get_int(session->header, "ticks") : 0;
    while (last_good + 1 < first_bad && !sc_failed(self->error)) {
        int32_t tick = last_good + (first_bad - last_good) / 2;
        g_autofree char *until = g_strdup_printf("--until=%d", tick);
        bool has_run =
            sc_run_side(&self->sides[1], (const char *[]){until, NULL},
                        sc_scratch_path(self->scratch, "short"), self->scratch, self->error)
                .kind == SC_SIDE_RAN;
        if (has_run)
            last_good = tick;
        else
            first_bad = tick;
    }
    sc_case_add_difference(self->judged, (sc_difference){.has_tick = true,
                                                         .tick = first_bad,
                                                         .subject = "the run",
                                                         .expected = "to go on",
                                                         .actual = result.how});
    keep_last_match(self, first_bad);
}

// A program can explain a stored file only if it gives that same file from the job. If it does not,
// the side loses its program.
static void confirm_job(search *self, int side) {
    sc_side *tested = &self->sides[side];
    if (!tested->stored || !tested->program)
        return;
    const char *paths[2] = {tested->stored, sc_scratch_path(self->scratch, "again")};
    sc_side_result result = sc_run_side(tested, NULL, paths[1], self->scratch, self->error);
    sc_report report = {0};
    const sc_case *judged = result.kind == SC_SIDE_RAN ? compare(self, paths, 0, &report) : NULL;
    if (result.kind == SC_SIDE_REFUSED)
        sc_fail(self->error, "the job for %s %s", tested->name, result.how);
    if (!judged || report.items[0]->verdict != SC_MATCHES)
        *tested = (sc_side){tested->name, .stored = tested->stored};
    sc_report_clear(&report);
}

// Says why a cause is missing. `given` has the sides as they were before confirm_job.
static void note_unexplained(search *self, const sc_side given[2], bool is_of_ticks) {
    for (int side = 0; side < 2; side++)
        if (given[side].program && !self->sides[side].program)
            SC_PUSH(
                self->judged->notes,
                sc_case_text(
                    self->judged,
                    "%s: this build does not give %s from the job, so it cannot say what wrote it",
                    side_names[side], given[side].name));
    if (!given[0].program && !given[1].program)
        SC_PUSH(self->judged->notes,
                is_of_ticks
                    ? "to learn what wrote it, add: -- replay SESSION"
                    : "to learn what wrote it, give a corpus's --pack, or add: -- gen OPTION...");
}

// Gets both sides' outputs, and returns false if there are not two to compare. A crash of the
// actual side is a difference, but any other failure is an error.
static bool run_sides(search *self) {
    for (int side = 0; side < 2; side++) {
        const sc_side *tested = &self->sides[side];
        if (tested->stored) {
            self->outputs[side] = tested->stored;
            continue;
        }
        const char *out = sc_scratch_path(self->scratch, "%s", side_names[side]);
        sc_side_result result = sc_run_side(tested, NULL, out, self->scratch, self->error);
        if (result.kind == SC_SIDE_REFUSED || (result.kind == SC_SIDE_CRASHED && side == 0))
            return sc_fail(self->error, "%s %s", tested->name, result.how);
        if (result.kind == SC_SIDE_CRASHED) {
            self->judged->verdict = SC_DIFFERS;
            self->judged->reason = sc_case_text(self->judged, "%s %s", tested->name, result.how);
            if (tested->job.kind == SC_JOB_REPLAY)
                find_crashing_tick(self, result);
            return false;
        }
        self->outputs[side] = out;
    }
    return !sc_failed(self->error);
}

bool sc_pinpoint(const sc_side sides[2], const sc_diff_options *options, const char *bundle,
                 sc_report *report, sc_error *error) {
    g_autoptr(sc_scratch) scratch = sc_scratch_create(error);
    if (!scratch)
        return false;
    sc_case *judged =
        sc_report_add(report, SC_BY_PREVIOUS_RUN, "%s against %s", sides[1].name, sides[0].name);
    search self = {{sides[0], sides[1]}, *options,      bundle, scratch,
                   .judged = judged,     .error = error};
    bool has_outputs = run_sides(&self);
    if (has_outputs)
        judge_outputs(&self);
    if (judged->verdict != SC_DIFFERS || sc_failed(error))
        return !sc_failed(error);
    bool is_of_ticks = judged->differences.count && judged->differences.items[0].has_tick;
    confirm_job(&self, 0);
    confirm_job(&self, 1);
    if (has_outputs && is_of_ticks)
        pinpoint_tick(&self);
    else if (has_outputs)
        pinpoint_stage(&self);
    note_unexplained(&self, sides, is_of_ticks);
    keep_states(&self, is_of_ticks ? ".run" : ".corpus");
    keep_inputs(&self);
    return !sc_failed(error);
}
