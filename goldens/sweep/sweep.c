#include "goldens/sweep/sweep.h"

#include "sim/base/workers.h"

#include <glib/gstdio.h>

enum {
    MOST_RUNS = 1 << 20,
    REACH_BLOCKS = 1 << 14, // how far a drawn offset may go, in x and in z
    BUILD_TICKS = 100,      // how long a build with no session runs
    BUILD_Y = 64,           // where such a build is placed
    CHANCE_SEEDS = 8        // how many seeds are tried before chance is ruled out
};

const char *const sc_factor_names[SC_SWEEP_FACTORS] = {"seed", "position", "rotation"};

typedef struct {
    const sc_sweep_options *options;
    const sc_editable_session *session;
    const char *folder; // for the files of each thread
    sc_sweep_result *result;
    size_t first;             // the first run of the batch that is running
    sc_sweep_outcome **found; // the outcomes of that batch
} sweeper;

// Makes a session that only places a build in the void.
static sc_editable_session *session_for_build(const char *path, sc_error *error) {
    g_autoptr(sc_build) build = sc_build_read(path, error);
    if (!build)
        return NULL;
    g_autofree char *absolute = sc_absolute_path(path);
    sc_editable_session *session = g_new0(sc_editable_session, 1);
    *session = (sc_editable_session){.path = path, .header = cJSON_CreateObject()};
    cJSON_AddNumberToObject(session->header, "simctl_session", SC_SESSION_VERSION);
    cJSON_AddNumberToObject(session->header, "ticks", BUILD_TICKS);
    cJSON *line = cJSON_CreateObject();
    cJSON_AddNumberToObject(line, "tick", 0);
    cJSON_AddStringToObject(line, "build", absolute);
    cJSON_AddItemToObject(line, "at", cJSON_CreateIntArray((int[]){0, BUILD_Y, 0}, 3));
    SC_PUSH_IN(&session->arena, session->lines, (sc_editable_session_line){line, 1});
    return session;
}

static sc_editable_session *read_session_or_build(const char *path, sc_error *error) {
    sc_error unread = {0};
    g_autoptr(GString) text = sc_read_text(path, &unread);
    return text && !strstr(text->str, "simctl_session") && !g_str_has_suffix(path, ".jsonl")
               ? session_for_build(path, error)
               : sc_editable_session_read(path, error);
}

// Ends the session at a tick, and drops the later lines. Returns how many of them were
// expectations.
static size_t end_at(sc_editable_session *session, int32_t tick) {
    size_t dropped = 0;
    sc_json_put(session->header, "ticks", cJSON_CreateNumber(tick));
    while (session->lines.count &&
           sc_json_get_int(session->lines.items[session->lines.count - 1].json, "tick") > tick) {
        g_autoptr(cJSON) line = session->lines.items[--session->lines.count].json;
        dropped += sc_json_get(line, "expect") != NULL;
    }
    return dropped;
}

// An offset is a hash of its index. So it is the same on every machine, and asking for more
// positions only adds to the list.
static sc_pos drawn_offset(size_t index) {
    g_autofree char *name = g_strdup_printf("offset %zu", index);
    const sc_hash hash = sc_sha256(name, strlen(name));
    return (sc_pos){(hash.bytes[0] << 8 | hash.bytes[1]) % (2 * REACH_BLOCKS) - REACH_BLOCKS, 0,
                    (hash.bytes[2] << 8 | hash.bytes[3]) % (2 * REACH_BLOCKS) - REACH_BLOCKS};
}

static int64_t seed_of(const sc_editable_session *session, sc_error *error) {
    sc_doc doc = SC_DOC(session->path, session->header, error);
    return sc_json_get(doc.root, "seed") ? sc_doc_seed(&doc, doc.root, "seed") : 0;
}

// Position 0 is the session's own.
static sc_pos offset_of(const sc_sweep_options *options, size_t position) {
    if (position == 0)
        return (sc_pos){0, 0, 0};
    return options->offset_count ? options->offsets[position - 1] : drawn_offset(position);
}

// Lists every combination, in the order that find_what_matters relies on.
static void plan_runs(sweeper *self, sc_error *error) {
    const sc_sweep_options *options = self->options;
    size_t *tried = self->result->tried;
    uint64_t seed = (uint64_t)seed_of(self->session, error);
    tried[SC_BY_SEED] = (size_t)options->seed_count;
    tried[SC_BY_ROTATION] = (size_t)__builtin_popcount(options->rotations | 1);
    tried[SC_BY_POSITION] =
        options->offset_count ? options->offset_count + 1 : (size_t)options->position_count;
    if (tried[SC_BY_SEED] * tried[SC_BY_ROTATION] * tried[SC_BY_POSITION] > MOST_RUNS)
        sc_fail(error, "that is more than the limit of %d runs", MOST_RUNS);
    SC_EACH_BIT (quarters, options->rotations | 1) {
        for (size_t position = 0; position < tried[SC_BY_POSITION] && !sc_failed(error);
             position++) {
            sc_pos offset = offset_of(options, position);
            for (size_t i = 0; i < tried[SC_BY_SEED]; i++)
                SC_PUSH_IN(&self->result->arena, self->result->runs,
                           (sc_sweep_run){{offset, (int)quarters}, (int64_t)(seed + i), 0});
        }
    }
}

static sc_editable_session *moved_session(const sweeper *self, sc_sweep_run run, sc_error *error) {
    g_autoptr(sc_editable_session) session = sc_editable_session_copy(self->session);
    g_autofree char *seed = g_strdup_printf("%" G_GINT64_FORMAT, run.seed);
    if (run.seed != seed_of(session, error))
        sc_json_put(session->header, "seed", cJSON_CreateString(seed));
    return sc_move_session(session, run.move, error) ? g_steal_pointer(&session) : NULL;
}

// Turns an edited session into one that can be replayed, by way of a file. It keeps the path and
// line numbers of the user's file, for complaints, since this one is soon gone.
static sc_session *parse_session(const sc_editable_session *session, const char *path,
                                 sc_error *error) {
    sc_session *parsed =
        sc_editable_session_write(session, path, error) ? sc_session_read(path, error) : NULL;
    if (!parsed)
        return NULL;
    parsed->path = session->path;
    for (size_t i = 0; i < MIN(parsed->lines.count, session->lines.count); i++)
        parsed->lines.items[i].line = session->lines.items[i].number;
    return parsed;
}

static bool run_one(void *context, size_t index, int32_t worker, sc_error *error) {
    const sweeper *self = context;
    sc_sweep_run run = self->result->runs.items[self->first + index];
    g_autofree char *session_path = g_strdup_printf("%s/%d.jsonl", self->folder, worker);
    g_autofree char *run_path = g_strdup_printf("%s/%d.run", self->folder, worker);
    g_autoptr(sc_editable_session) session = moved_session(self, run, error);
    g_autoptr(sc_session) parsed = session ? parse_session(session, session_path, error) : NULL;
    g_autoptr(sc_output_rules) rules = sc_output_rules_create(true);
    g_autoptr(sc_output) kept_run = sc_output_claim(rules, run_path, &sc_chunk_file_kind, error);
    sc_replay_options options = {.packs = self->options->packs,
                                 .game = self->options->game,
                                 .until_tick = -1,
                                 .threads = 1,
                                 .outputs.file = kept_run};
    sc_replay_result replayed = {0};
    if (parsed && kept_run && sc_replay(parsed, &options, &replayed, error))
        self->found[index] = sc_sweep_outcome_read(run.move, &replayed, run_path, error);
    sc_replay_result_clear(&replayed);
    sc_pos by = run.move.offset;
    if (sc_failed(error) && session && self->first + index > 0)
        sc_fail_within(error, "turned %d degrees and moved by %d,%d,%d", run.move.quarters * 90,
                       by.x, by.y, by.z);
    return !sc_failed(error);
}

// Takes over the outcome of a run, and counts the run in the group that has it, which may be a new
// one.
static void add_to_group(sc_sweep_result *result, size_t run, sc_sweep_outcome *outcome) {
    size_t index = 0;
    while (index < result->groups.count &&
           !sc_hash_equal(&result->groups.items[index].outcome->whole, &outcome->whole))
        index++;
    if (index == result->groups.count)
        SC_PUSH_IN(&result->arena, result->groups, (sc_outcome_group){outcome, run, 0});
    else
        sc_sweep_outcome_free(outcome);
    result->groups.items[index].runs++;
    result->runs.items[run].group = index;
}

// Runs go in parallel, a batch at a time, so that few outcomes are in memory at once. They are
// grouped in the order of the runs, so the result does not depend on the threads.
static void run_all(sweeper *self, sc_error *error) {
    int32_t threads = sc_thread_count(self->options->threads);
    size_t batch = (size_t)threads * 8;
    g_autofree sc_sweep_outcome **found = g_new0(sc_sweep_outcome *, batch);
    self->found = found;
    for (; self->first < self->result->runs.count && !sc_failed(error); self->first += batch) {
        size_t count = MIN(batch, self->result->runs.count - self->first);
        sc_run_tasks(threads, count, run_one, self, error);
        for (size_t i = 0; i < count; i++)
            if (found[i])
                add_to_group(self->result, self->first + i, g_steal_pointer(&found[i]));
    }
}

// The runs form a grid with an axis for each factor. A factor matters if two runs that are next to
// each other along its axis are in different groups.
static void find_what_matters(sc_sweep_result *result) {
    const sc_sweep_run *runs = result->runs.items;
    size_t stride = 1;
    for (size_t factor = 0; factor < SC_SWEEP_FACTORS; factor++) {
        for (size_t i = 0; i < result->runs.count; i++) {
            bool has_previous = i / stride % result->tried[factor] > 0;
            if (has_previous && runs[i].group != runs[i - stride].group)
                result->matters[factor] = true;
        }
        stride *= result->tried[factor];
    }
}

static int first_factor_that_matters(const sc_sweep_result *result) {
    for (int factor = 0; factor < SC_SWEEP_FACTORS; factor++)
        if (result->matters[factor])
            return factor;
    return -1;
}

// A machine that depends on chance can look locational, since a move changes the random numbers
// that it gets. So the first run of each of the first two outcomes is repeated with other seeds.
// These extra runs are not reported.
static void rule_out_chance(const sweeper *self, sc_error *error) {
    sc_sweep_result *result = self->result, extra = {.tried = {CHANCE_SEEDS, 2, 1}};
    for (size_t group_index = 0; group_index < 2; group_index++) {
        sc_sweep_run run = result->runs.items[result->groups.items[group_index].first_run];
        for (uint64_t i = 0; i < CHANCE_SEEDS; i++)
            SC_PUSH_IN(&extra.arena, extra.runs,
                       (sc_sweep_run){run.move, (int64_t)((uint64_t)run.seed + i), 0});
    }
    run_all(&(sweeper){self->options, self->session, self->folder, .result = &extra}, error);
    find_what_matters(&extra);
    result->tried[SC_BY_SEED] = MAX(result->tried[SC_BY_SEED], CHANCE_SEEDS);
    result->matters[SC_BY_SEED] = extra.matters[SC_BY_SEED];
    sc_sweep_result_clear(&extra);
}

static sc_output *claim_outcome(const sc_sweep_options *options, size_t index, sc_error *error) {
    g_autofree char *name = g_strdup_printf("outcome-%zu.jsonl", index + 1);
    return sc_output_claim_in(options->rules, options->keep_folder, name, &sc_session_kind, error);
}

// Writes the session of each group's first run. Every file is claimed once beforehand, so that none
// is written unless all can be.
static void keep_sessions(const sweeper *self, sc_error *error) {
    const sc_sweep_result *result = self->result;
    for (size_t i = 0; i < result->groups.count; i++)
        sc_output_free(claim_outcome(self->options, i, error));
    for (size_t i = 0; i < result->groups.count && !sc_failed(error); i++) {
        g_autoptr(sc_editable_session) session =
            moved_session(self, result->runs.items[result->groups.items[i].first_run], error);
        g_autoptr(sc_output) output = claim_outcome(self->options, i, error);
        if (output)
            sc_editable_session_output(session, output, error);
    }
}

bool sc_sweep(const char *path, const sc_sweep_options *options, sc_sweep_result *result,
              sc_error *error) {
    g_autoptr(sc_editable_session) session = read_session_or_build(path, error);
    g_autoptr(sc_scratch) scratch = session ? sc_scratch_create(error) : NULL;
    if (!scratch)
        return false;
    sc_editable_session_add_inputs(session, options->rules);
    if (options->keep_folder) // to learn of a bad folder before the work is done
        sc_output_free(claim_outcome(options, 0, error));
    if (options->until_tick >= 0)
        result->expectations_past_end = end_at(session, options->until_tick);
    sweeper self = {options, session, scratch->folder, .result = result};
    plan_runs(&self, error);
    run_all(&self, error);
    if (sc_failed(error))
        return false;
    find_what_matters(result);
    if (result->groups.count > 1 && !result->matters[SC_BY_SEED])
        rule_out_chance(&self, error);
    result->cause = first_factor_that_matters(result);
    if (options->keep_folder)
        keep_sessions(&self, error);
    return !sc_failed(error);
}

void sc_sweep_result_clear(sc_sweep_result *result) {
    for (size_t i = 0; i < result->groups.count; i++)
        sc_sweep_outcome_free(result->groups.items[i].outcome);
    sc_arena_free(&result->arena);
}
