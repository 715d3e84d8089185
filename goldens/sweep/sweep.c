#include "goldens/sweep/sweep.h"

#include "sim/base/workers.h"

#include <glib/gstdio.h>

enum {
    MOST_RUNS = 1 << 20,
    REACH_BLOCKS = 1 << 14,
    BUILD_TICKS = 100,
    BUILD_Y = 64,
    CHANCE_SEEDS = 8
};

const char *const sc_factor_names[SC_SWEPT_FACTORS] = {"seed", "position", "rotation"};

typedef struct {
    const sc_sweep_options *options;
    const sc_editable_session *script;
    const char *folder;
    sc_swept *swept;
    size_t first;
    sc_behaviour **found; // for a batch of runs
} sweeper;

static sc_editable_session *script_for_build(const char *path, sc_error *error) {
    g_autoptr(sc_build) build = sc_build_read(path, error);
    if (!build)
        return NULL;
    g_autofree char *absolute = sc_absolute_path(path);
    sc_editable_session *script = g_new0(sc_editable_session, 1);
    *script = (sc_editable_session){.path = path, .header = cJSON_CreateObject()};
    cJSON_AddNumberToObject(script->header, "simctl_session", SC_SESSION_VERSION);
    cJSON_AddNumberToObject(script->header, "ticks", BUILD_TICKS);
    cJSON *line = cJSON_CreateObject();
    cJSON_AddNumberToObject(line, "tick", 0);
    cJSON_AddStringToObject(line, "build", absolute);
    cJSON_AddItemToObject(line, "at", cJSON_CreateIntArray((int[]){0, BUILD_Y, 0}, 3));
    SC_PUSH(script->lines, (sc_editable_session_line){line, 1});
    return script;
}

static sc_editable_session *read_subject(const char *path, sc_error *error) {
    sc_error unread = {0};
    g_autoptr(GString) text = sc_read_text(path, &unread);
    return text && !strstr(text->str, "simctl_session") && !g_str_has_suffix(path, ".jsonl")
               ? script_for_build(path, error)
               : sc_editable_session_read(path, error);
}

// Returns how many expectations that drops.
static size_t end_at(sc_editable_session *script, int32_t tick) {
    size_t dropped = 0;
    sc_json_put(script->header, "ticks", cJSON_CreateNumber(tick));
    while (script->lines.count &&
           sc_json_whole(script->lines.items[script->lines.count - 1].json, "tick") > tick) {
        g_autoptr(cJSON) line = script->lines.items[--script->lines.count].json;
        dropped += sc_json_get(line, "expect") != NULL;
    }
    return dropped;
}

// The same on every machine, and more of them only add to the list.
static sc_pos drawn_offset(size_t index) {
    g_autofree char *name = g_strdup_printf("offset %zu", index);
    const sc_hash hash = sc_sha256(name, strlen(name));
    return (sc_pos){(hash.bytes[0] << 8 | hash.bytes[1]) % (2 * REACH_BLOCKS) - REACH_BLOCKS, 0,
                    (hash.bytes[2] << 8 | hash.bytes[3]) % (2 * REACH_BLOCKS) - REACH_BLOCKS};
}

static int64_t seed_of(const sc_editable_session *script, sc_error *error) {
    sc_doc doc = {script->path, script->header, error};
    return sc_json_get(doc.root, "seed") ? sc_doc_seed(&doc, doc.root, "seed") : 0;
}

static void plan(sweeper *self, sc_error *error) {
    const sc_sweep_options *options = self->options;
    size_t *tried = self->swept->tried;
    uint64_t seed = (uint64_t)seed_of(self->script, error);
    tried[SC_BY_SEED] = (size_t)options->seed_count;
    tried[SC_BY_ROTATION] = (size_t)__builtin_popcount(options->rotations | 1);
    tried[SC_BY_POSITION] =
        options->offset_count ? options->offset_count + 1 : (size_t)options->position_count;
    if (tried[SC_BY_SEED] * tried[SC_BY_ROTATION] * tried[SC_BY_POSITION] > MOST_RUNS)
        sc_fail(error, "that is more than the limit of %d runs", MOST_RUNS);
    SC_EACH_BIT (quarters, options->rotations | 1) {
        for (size_t place = 0; place < tried[SC_BY_POSITION] && !sc_failed(error); place++) {
            sc_pos offset = place == 0              ? (sc_pos){0, 0, 0}
                            : options->offset_count ? options->offsets[place - 1]
                                                    : drawn_offset(place);
            for (size_t i = 0; i < tried[SC_BY_SEED]; i++)
                SC_PUSH(self->swept->runs,
                        (sc_swept_run){{offset, (int)quarters}, (int64_t)(seed + i), 0});
        }
    }
}

static sc_editable_session *script_of(const sweeper *self, sc_swept_run run, sc_error *error) {
    g_autoptr(sc_editable_session) script = sc_editable_session_copy(self->script);
    g_autofree char *seed = g_strdup_printf("%" G_GINT64_FORMAT, run.seed);
    if (run.seed != seed_of(script, error))
        sc_json_put(script->header, "seed", cJSON_CreateString(seed));
    return sc_move_script(script, run.move, error) ? g_steal_pointer(&script) : NULL;
}

// Its lines keep their numbers in a complaint, since the file itself is soon gone.
static sc_session *session_of(const sc_editable_session *script, const char *path,
                              sc_error *error) {
    sc_session *session =
        sc_editable_session_write(script, path, error) ? sc_session_read(path, error) : NULL;
    if (!session)
        return NULL;
    session->path = script->path;
    for (size_t i = 0; i < MIN(session->lines.count, script->lines.count); i++)
        session->lines.items[i].line = script->lines.items[i].number;
    return session;
}

static bool run_one(void *context, size_t index, int32_t worker, sc_error *error) {
    const sweeper *self = context;
    sc_swept_run run = self->swept->runs.items[self->first + index];
    g_autofree char *session_path = g_strdup_printf("%s/%d.jsonl", self->folder, worker);
    g_autofree char *run_path = g_strdup_printf("%s/%d.run", self->folder, worker);
    g_autoptr(sc_editable_session) script = script_of(self, run, error);
    g_autoptr(sc_session) session = script ? session_of(script, session_path, error) : NULL;
    g_autoptr(sc_output_rules) rules = sc_output_rules_create(true);
    g_autoptr(sc_output) kept_run = sc_output_claim(rules, run_path, &sc_chunk_file_kind, error);
    sc_replay_options options = {
        .packs = self->options->packs, .until_tick = -1, .threads = 1, .outputs.file = kept_run};
    sc_replay_result result = {0};
    if (session && kept_run && sc_replay(session, &options, &result, error))
        self->found[index] = sc_behaviour_of(run.move, &result, run_path, error);
    sc_replay_result_clear(&result);
    sc_pos by = run.move.offset;
    if (sc_failed(error) && script && self->first + index > 0)
        sc_fail_within(error, "turned %d degrees and moved by %d,%d,%d", run.move.quarters * 90,
                       by.x, by.y, by.z);
    return !sc_failed(error);
}

// Takes the behaviour.
static void group(sc_swept *swept, size_t run, sc_behaviour *behaviour) {
    size_t index = 0;
    while (index < swept->groups.count &&
           !sc_hash_equal(&swept->groups.items[index].behaviour->whole, &behaviour->whole))
        index++;
    if (index == swept->groups.count)
        SC_PUSH(swept->groups, (sc_outcome_group){behaviour, run, 0});
    else
        sc_behaviour_free(behaviour);
    swept->groups.items[index].runs++;
    swept->runs.items[run].group = index;
}

static void run_all(sweeper *self, sc_error *error) {
    int32_t threads = sc_thread_count(self->options->threads);
    size_t batch = (size_t)threads * 8;
    g_autofree sc_behaviour **found = g_new0(sc_behaviour *, batch);
    self->found = found;
    for (; self->first < self->swept->runs.count && !sc_failed(error); self->first += batch) {
        size_t count = MIN(batch, self->swept->runs.count - self->first);
        sc_run_tasks(threads, count, run_one, self, error);
        for (size_t i = 0; i < count; i++)
            if (found[i])
                group(self->swept, self->first + i, g_steal_pointer(&found[i]));
    }
}

static void find_what_matters(sc_swept *swept) {
    for (size_t factor = 0, stride = 1; factor < SC_SWEPT_FACTORS; stride *= swept->tried[factor++])
        for (size_t i = 0; i < swept->runs.count; i++)
            if (i / stride % swept->tried[factor] > 0)
                swept->matters[factor] |=
                    swept->runs.items[i].group != swept->runs.items[i - stride].group;
}

// Whether the first two outcomes hold under other seeds. These runs are not among those reported.
static void rule_out_chance(const sweeper *self, sc_error *error) {
    sc_swept *swept = self->swept, trial = {.tried = {CHANCE_SEEDS, 2, 1}};
    for (size_t outcome = 0; outcome < 2; outcome++) {
        sc_swept_run run = swept->runs.items[swept->groups.items[outcome].first_run];
        for (uint64_t i = 0; i < CHANCE_SEEDS; i++)
            SC_PUSH(trial.runs, (sc_swept_run){run.move, (int64_t)((uint64_t)run.seed + i), 0});
    }
    run_all(&(sweeper){self->options, self->script, self->folder, .swept = &trial}, error);
    find_what_matters(&trial);
    swept->tried[SC_BY_SEED] = MAX(swept->tried[SC_BY_SEED], CHANCE_SEEDS);
    swept->matters[SC_BY_SEED] = trial.matters[SC_BY_SEED];
    sc_swept_clear(&trial);
}

static sc_output *claim_outcome(const sc_sweep_options *options, size_t index, sc_error *error) {
    g_autofree char *name = g_strdup_printf("outcome-%zu.jsonl", index + 1);
    return sc_output_claim_in(options->rules, options->keep_folder, name, &sc_session_kind, error);
}

// None is written unless all can be.
static void keep_sessions(const sweeper *self, sc_error *error) {
    const sc_swept *swept = self->swept;
    for (size_t i = 0; i < swept->groups.count; i++)
        sc_output_free(claim_outcome(self->options, i, error));
    for (size_t i = 0; i < swept->groups.count && !sc_failed(error); i++) {
        g_autoptr(sc_editable_session) script =
            script_of(self, swept->runs.items[swept->groups.items[i].first_run], error);
        g_autoptr(sc_output) output = claim_outcome(self->options, i, error);
        if (output)
            sc_editable_session_output(script, output, error);
    }
}

bool sc_sweep(const char *path, const sc_sweep_options *options, sc_swept *swept, sc_error *error) {
    g_autoptr(sc_editable_session) script = read_subject(path, error);
    g_autoptr(sc_scratch) scratch = script ? sc_scratch_create(error) : NULL;
    if (!scratch)
        return false;
    sc_editable_session_add_inputs(script, options->rules);
    if (options->keep_folder) // to learn of a bad folder before the work is done
        sc_output_free(claim_outcome(options, 0, error));
    if (options->until_tick >= 0)
        swept->expectations_past_end = end_at(script, options->until_tick);
    sweeper self = {options, script, scratch->folder, .swept = swept};
    plan(&self, error);
    run_all(&self, error);
    if (sc_failed(error))
        return false;
    find_what_matters(swept);
    if (swept->groups.count > 1 && !swept->matters[SC_BY_SEED])
        rule_out_chance(&self, error);
    swept->cause = -1;
    for (int factor = SC_SWEPT_FACTORS; factor-- > 0;)
        swept->cause = swept->matters[factor] ? factor : swept->cause;
    if (options->keep_folder)
        keep_sessions(&self, error);
    return !sc_failed(error);
}

void sc_swept_clear(sc_swept *swept) {
    for (size_t i = 0; i < swept->groups.count; i++)
        sc_behaviour_free(swept->groups.items[i].behaviour);
    g_free(swept->groups.items);
    g_free(swept->runs.items);
}
