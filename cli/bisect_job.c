#include "cli/bisect_job.h"

#include "cli/generation.h"
#include "corpus/corpus_files/provenance.h"
#include "corpus/source.h"
#include "goldens/editable_session.h"
#include "worldgen/ladder/generator.h"

static void refuse_outputs(const cli_arguments *parsed, sc_error *error) {
    static const cli_option outputs[] = {CLI_OUTPUT, CLI_WORLD,  CLI_SNAPSHOT,   CLI_TRACE,
                                         CLI_CSV,    CLI_RECORD, CLI_TRAJECTORY, CLI_HELP};
    for (size_t i = 0; i < G_N_ELEMENTS(outputs); i++)
        if (parsed->given[outputs[i]])
            sc_fail(error, "leave %s out: bisect chooses the outputs", cli_option_name(outputs[i]));
    const char *wide = cli_first_given(parsed, CLI_TAKES(CLI_SHARD) | CLI_TAKES(CLI_RESUME) |
                                                   CLI_TAKES(CLI_SEED_LIST));
    if (wide)
        sc_fail(error, "leave %s out: bisect takes one seed and one area", wide);
}

static void read_gen(cli_bisect_job *self, sc_error *error) {
    static const cli_option shared[] = {CLI_SEED, CLI_PRESET, CLI_ORDER, CLI_SET_ORDER, CLI_SIMD};
    const cli_arguments *parsed = &self->parsed;
    sc_job job = cli_job(parsed);
    self->show_words = sc_words(NULL, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(shared); i++)
        if (parsed->given[shared[i]])
            sc_words_add(self->show_words, "%s=%s", cli_option_name(shared[i]),
                         parsed->given[shared[i]]);
    for (const char *const *pack = parsed->packs.items; *pack; pack++)
        sc_words_add(self->show_words, "--pack=%s", *pack);
    sc_words_add(self->show_words, "--area=%d,%d:%d,%d", job.area.min.x, job.area.min.z,
                 job.area.max.x, job.area.max.z);
    self->job.show_words = sc_words_of(self->show_words);
    self->job.status = job.status;
    if (!parsed->given[CLI_SEED])
        sc_fail(error, "gen needs --seed S");
}

bool cli_read_job(cli_bisect_job *job, GPtrArray *words, sc_error *error) {
    job->words = words;
    job->job.words = sc_words_of(words);
    const char *verb = job->job.words[0];
    if (!verb)
        return true;
    job->job.kind = strcmp(verb, "replay") == 0 ? SC_JOB_REPLAY
                    : strcmp(verb, "gen") == 0  ? SC_JOB_GEN
                                                : SC_JOB_OUTSIDE;
    if (job->job.kind == SC_JOB_OUTSIDE)
        return sc_words_fill(words, "{out}", "{out}") ||
               sc_fail(error, "after -- comes replay or gen, or your own program's arguments with "
                              "{out} among them");
    if (cli_parse(job->job.kind == SC_JOB_GEN ? &cli_gen : &cli_replay,
                  (char *const *)job->job.words + 1, &job->parsed, error))
        refuse_outputs(&job->parsed, error);
    if (!sc_failed(error) && job->job.kind == SC_JOB_GEN)
        read_gen(job, error);
    else if (!sc_failed(error))
        job->job.session = job->parsed.operands.items[0];
    return !sc_failed(error) || sc_fail_within(error, "after --");
}

void cli_bisect_job_clear(cli_bisect_job *job) {
    cli_arguments_clear(&job->parsed);
    if (job->words)
        g_ptr_array_unref(job->words);
    if (job->show_words)
        g_ptr_array_unref(job->show_words);
}

static bool was_made_with(const cJSON *provenance, const char *const *paths) {
    sc_error unread = {0};
    bool is_built_in;
    g_autoptr(sc_packs) packs = sc_open_packs(paths, &is_built_in, &unread);
    g_autoptr(cJSON) own = packs ? sc_provenance_create("", 0, packs, is_built_in) : NULL;
    const cJSON *theirs = sc_json_get(provenance, "packs"), *ours = sc_json_get(own, "packs");
    bool is_same = own && cJSON_GetArraySize(theirs) == cJSON_GetArraySize(ours);
    for (int i = 0; is_same && i < cJSON_GetArraySize(ours); i++)
        is_same = g_strcmp0(sc_json_words(cJSON_GetArrayItem(theirs, i), "digest"),
                            sc_json_words(cJSON_GetArrayItem(ours, i), "digest")) == 0;
    return is_same;
}

static void add_gen_words(GPtrArray *words, const cJSON *provenance) {
    static const char *const keys[] = {"dimension", "preset", "status", "order", "set_order"};
    const cJSON *options = sc_json_get(provenance, "options"), *area = sc_json_get(options, "area");
    const char *order = sc_json_words(options, "order");
    if (cJSON_GetArraySize(area) != 4 || !sc_json_words(provenance, "seed") || !order ||
        *order == '@')
        return;
    sc_words_add_all(words,
                     (const char *[]){"gen", "--seed", sc_json_words(provenance, "seed"), NULL});
    sc_words_add(words, "--area=%d,%d:%d,%d", area->child->valueint,
                 cJSON_GetArrayItem(area, 1)->valueint, cJSON_GetArrayItem(area, 2)->valueint,
                 cJSON_GetArrayItem(area, 3)->valueint);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        g_autofree char *name = g_strdelimit(g_strdup(keys[i]), "_", '-');
        if (sc_json_words(options, keys[i]))
            sc_words_add(words, "--%s=%s", name, sc_json_words(options, keys[i]));
    }
}

GPtrArray *cli_job_behind(const char *path, const char *const *packs, bool *is_session) {
    sc_error unread = {0};
    GPtrArray *words = sc_words(NULL, NULL);
    g_autoptr(sc_source) source = sc_source_open(path, &unread);
    g_autoptr(GString) text = source ? NULL : sc_read_text(path, &(sc_error){0});
    *is_session = text && strstr(text->str, "simctl_session");
    if (*is_session)
        sc_words_add_all(words, (const char *[]){"replay", path, NULL});
    else if (source && was_made_with(source->provenance, packs))
        add_gen_words(words, source->provenance);
    for (; *packs && sc_words_of(words)[0]; packs++)
        sc_words_add(words, "--pack=%s", *packs);
    return words;
}
