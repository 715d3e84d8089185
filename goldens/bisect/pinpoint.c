#include "goldens/bisect/pinpoint.h"

#include "corpus/files.h"
#include "goldens/bisect/cause.h"
#include "goldens/editable_session.h"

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

static const char *in_bundle(search *self, const char *name, const char *ending) {
    return sc_case_text(self->judged, "%s/%s%s", self->bundle, name, ending);
}

static bool can_run(const search *self, int side, sc_job_kind kind) {
    return self->sides[side].program && self->sides[side].job.kind == kind;
}

// For a shorter job than one that has already run.
static bool run_again(search *self, int side, const GPtrArray *more, const char *out) {
    sc_side_result result =
        sc_run_side(&self->sides[side], sc_words_of(more), out, self->scratch, self->error);
    if (result.kind != SC_RAN)
        SC_PUSH(self->judged->notes, sc_case_text(self->judged, "asked for more, %s %s",
                                                  self->sides[side].name, result.how));
    return result.kind == SC_RAN;
}

// The case stays in `report`, which the caller clears.
static sc_case *compare(search *self, const char *const paths[2], sc_layer_set layers,
                        sc_report *report) {
    sc_diff_options options = self->options;
    size_t first = report->count;
    options.layers = layers ? layers : options.layers;
    return !sc_failed(self->error) && sc_diff(paths[0], paths[1], &options, report, self->error)
               ? sc_report_worst(report, first)
               : NULL;
}

static void note_causes(search *self, char *causes[2], const char *when) {
    for (int side = 0; side < 2; side++) {
        if (causes[side])
            SC_PUSH(self->judged->notes,
                    sc_case_text(self->judged, "%s%s: %s", side_names[side], when, causes[side]));
        g_free(causes[side]);
    }
}

// Leaves each side's state after the tick, and its trace of that tick.
static bool replay_to(search *self, int32_t tick, const char *stem, const char *states[2]) {
    bool has_both = true;
    for (int side = 0; side < 2; side++) {
        g_autofree char *name = g_strconcat(stem, side_names[side], NULL);
        g_autoptr(GPtrArray) more = sc_words(NULL, NULL);
        sc_words_add(more, "--until=%d", tick);
        sc_words_add(more, "--trace=%s", in_bundle(self, name, ".trace.jsonl"));
        sc_words_add(more, "--trace-ticks=%d", tick);
        states[side] = in_bundle(self, name, ".run");
        has_both &= can_run(self, side, SC_JOB_REPLAY) && run_again(self, side, more, states[side]);
    }
    return has_both;
}

static void explain_tick(search *self, const sc_difference *where, const char *stem) {
    char *causes[2];
    for (int side = 0; side < 2; side++) {
        g_autofree char *name = g_strconcat(stem, side_names[side], NULL);
        causes[side] = sc_cause_in_trace(in_bundle(self, name, ".trace.jsonl"), where);
    }
    note_causes(self, causes, sc_case_text(self->judged, ", tick %d", where->tick));
}

// A timeline names blocks, but has only digests of the rest. The states after that tick say more.
// Of a chunk that was loaded in that tick, it does not even have the layer.
static void sharpen(search *self, sc_difference *first, const char *const states[2]) {
    sc_report report = {0};
    const sc_case *judged = compare(self, states, 0, &report);
    const char *layer = strcmp(first->subject, "chunk") == 0 ? "" : first->subject;
    for (size_t i = 1; judged && !first->has_pos && i < judged->differences.count; i++) {
        sc_difference where = judged->differences.items[i];
        if (!where.has_pos || !g_str_has_prefix(where.subject, layer))
            continue;
        sc_difference told = sc_difference_at(first->dimension, where.pos);
        told.has_tick = true;
        told.tick = first->tick;
        told.subject = sc_case_text(self->judged, "%s", where.subject);
        told.expected = sc_case_text(self->judged, "%s", where.expected);
        told.actual = sc_case_text(self->judged, "%s", where.actual);
        *first = told;
    }
    sc_report_clear(&report);
}

static void keep_last_match(search *self, int32_t tick) {
    int side = can_run(self, 0, SC_JOB_REPLAY) ? 0 : 1;
    if (tick == 0 || !can_run(self, side, SC_JOB_REPLAY))
        return;
    g_autoptr(GPtrArray) more = sc_words(NULL, NULL);
    sc_words_add(more, "--until=%d", tick - 1);
    sc_words_add(more, "--snapshot=%s", in_bundle(self, "last-match", ".snapshot"));
    run_again(self, side, more, sc_scratch_path(self->scratch, "last-match.run"));
}

// What is seen may come later than what first went wrong.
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
        sharpen(self, first, states);
    explain_tick(self, first, "");
    keep_last_match(self, first->tick);
    if (strcmp(first->subject, sc_layer_names[SC_LAYER_BLOCKS]) != 0)
        add_first_block(self);
}

static bool generate_to(search *self, sc_status status, const char *paths[2]) {
    g_autoptr(GPtrArray) more = sc_words("--status", sc_status_name(status), NULL);
    bool has_both = true;
    for (int side = 0; side < 2 && has_both; side++) {
        paths[side] = sc_scratch_path(self->scratch, "%s.%d", side_names[side], (int)status);
        has_both = run_again(self, side, more, paths[side]);
    }
    return has_both;
}

// Gives a stage that differs, after one that does not. The outputs become that stage's.
static sc_status find_stage(search *self) {
    sc_status same = SC_STATUS_EMPTY, differs = self->sides[1].job.status;
    const char *paths[2];
    while (same + 1 < differs && generate_to(self, (same + differs) / 2, paths)) {
        sc_report report = {0};
        const sc_case *judged = compare(self, paths, 0, &report);
        if (judged && judged->verdict == SC_DIFFERS) {
            differs = (same + differs) / 2;
            memcpy(self->outputs, paths, sizeof paths);
        } else {
            same = (same + differs) / 2;
            sc_copy_tree(paths[0], in_bundle(self, "last-match", ".corpus"), self->error);
        }
        sc_report_clear(&report);
    }
    return differs;
}

static void take_findings(search *self, sc_case *from) {
    sc_case *judged = self->judged;
    judged->verdict = from->verdict;
    judged->reason = from->reason ? sc_case_text(judged, "%s", from->reason) : NULL;
    judged->ticks = judged->ticks ? judged->ticks : g_steal_pointer(&from->ticks);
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

static void judge_outputs(search *self) {
    sc_report report = {0};
    sc_case *judged = compare(self, self->outputs, 0, &report);
    self->judged->differences.count = self->judged->tallies.count = self->judged->notes.count = 0;
    if (judged)
        take_findings(self, judged);
    sc_report_clear(&report);
}

static void pinpoint_stage(search *self) {
    sc_status status = self->sides[1].job.status;
    bool can_climb = can_run(self, 0, SC_JOB_GEN) && can_run(self, 1, SC_JOB_GEN) &&
                     self->sides[0].job.status == status;
    if (can_climb) {
        status = find_stage(self);
        judge_outputs(self);
    }
    if (self->judged->differences.count == 0)
        return;
    sc_difference *first = &self->judged->differences.items[0];
    char *causes[2] = {0};
    first->stage = can_climb ? sc_status_name(status) : NULL;
    if (strcmp(first->subject, sc_layer_names[SC_LAYER_BLOCKS]) == 0 && first->has_pos &&
        (!can_climb || status >= SC_STATUS_FEATURES))
        sc_causes_in_generation(self->sides, first, status, self->bundle, causes, self->error);
    note_causes(self, causes, "");
}

static void keep_inputs(search *self) {
    for (int side = 0; side < 2; side++) {
        const char *session = self->sides[side].job.session,
                   *other = self->sides[1 - side].job.session;
        bool is_shared = !other || g_strcmp0(session, other) == 0;
        sc_error unread = {0};
        g_autoptr(sc_editable_session) script =
            session ? sc_editable_session_read(session, &unread) : NULL;
        const char *copy = in_bundle(self, is_shared ? "session" : side_names[side], ".jsonl");
        if (script)
            sc_editable_session_write_with_files(script, copy, self->error);
        else if (session)
            sc_copy_tree(session, copy, self->error);
    }
}

// A side that could not be run to the first tick is kept whole.
static void keep_states(search *self, const char *ending) {
    for (int side = 0; side < 2; side++) {
        const char *path = in_bundle(self, side_names[side], ending);
        if (self->outputs[side] && !g_file_test(path, G_FILE_TEST_EXISTS))
            sc_copy_tree(self->outputs[side], path, self->error);
    }
}

// The shortest replay that breaks. The build must have run the session's start.
static void find_breaking_tick(search *self, sc_side_result result) {
    sc_error unread = {0};
    g_autoptr(sc_editable_session) script =
        sc_editable_session_read(self->sides[1].job.session, &unread);
    int32_t sound = -1, broken = script ? sc_json_whole(script->header, "ticks") : 0;
    while (sound + 1 < broken && !sc_failed(self->error)) {
        int32_t tick = sound + (broken - sound) / 2;
        g_autofree char *until = g_strdup_printf("--until=%d", tick);
        bool has_run =
            sc_run_side(&self->sides[1], (const char *[]){until, NULL},
                        sc_scratch_path(self->scratch, "short"), self->scratch, self->error)
                .kind == SC_RAN;
        *(has_run ? &sound : &broken) = tick;
    }
    sc_case_add_difference(self->judged, (sc_difference){.has_tick = true,
                                                         .tick = broken,
                                                         .subject = "the run",
                                                         .expected = "to go on",
                                                         .actual = result.how});
    keep_last_match(self, broken);
}

// This build's account of a file is true only if this build gives that file.
static void confirm_job(search *self, int side) {
    sc_side *own = &self->sides[side];
    if (!own->stored || !own->program)
        return;
    const char *paths[2] = {own->stored, sc_scratch_path(self->scratch, "again")};
    sc_side_result result = sc_run_side(own, NULL, paths[1], self->scratch, self->error);
    sc_report report = {0};
    const sc_case *judged = result.kind == SC_RAN ? compare(self, paths, 0, &report) : NULL;
    if (result.kind == SC_REFUSED)
        sc_fail(self->error, "the job for %s %s", own->name, result.how);
    if (!judged || report.items[0]->verdict != SC_MATCHES)
        *own = (sc_side){own->name, .stored = own->stored};
    sc_report_clear(&report);
}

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

// False if there is nothing to compare.
static bool run_sides(search *self) {
    for (int side = 0; side < 2; side++) {
        const sc_side *own = &self->sides[side];
        const char *out =
            own->stored ? own->stored : sc_scratch_path(self->scratch, "%s", side_names[side]);
        sc_side_result result = own->stored
                                    ? (sc_side_result){SC_RAN, NULL}
                                    : sc_run_side(own, NULL, out, self->scratch, self->error);
        if (result.kind == SC_REFUSED || (result.kind == SC_BROKE && side == 0))
            return sc_fail(self->error, "%s %s", own->name, result.how);
        if (result.kind == SC_BROKE) {
            self->judged->verdict = SC_DIFFERS;
            self->judged->reason = sc_case_text(self->judged, "%s %s", own->name, result.how);
            if (own->job.kind == SC_JOB_REPLAY)
                find_breaking_tick(self, result);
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
