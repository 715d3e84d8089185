#include "cli/bisect_job.h"

#include "cli/generation.h"
#include "corpus/corpus_files/provenance.h"
#include "corpus/source.h"
#include "goldens/editable_session.h"
#include "worldgen/ladder/open_packs.h"

// Refuses the options that name an output, and those that split a job or repeat it for many seeds.
static void refuse_unsuitable_options(const cli_arguments *parsed, sc_error *error) {
    static const cli_option outputs[] = {CLI_OUTPUT, CLI_WORLD,  CLI_SNAPSHOT,   CLI_TRACE,
                                         CLI_CSV,    CLI_RECORD, CLI_TRAJECTORY, CLI_HELP};
    for (size_t i = 0; i < G_N_ELEMENTS(outputs); i++)
        if (parsed->given[outputs[i]])
            sc_fail(error, "leave %s out: bisect chooses the outputs", cli_option_name(outputs[i]));
    const char *splitting = cli_first_given(parsed, CLI_TAKES(CLI_SHARD) | CLI_TAKES(CLI_RESUME) |
                                                        CLI_TAKES(CLI_SEED_LIST));
    if (splitting)
        sc_fail(error, "leave %s out: bisect takes one seed and one area", splitting);
}

// Completes a `gen` job with its status, and with the arguments that make `show block` generate the
// same world. Bisect runs that command to find out what wrote a block.
static void read_gen(cli_bisect_job *self, sc_error *error) {
    static const cli_option shared[] = {CLI_SEED,  CLI_GAME,      CLI_PRESET,
                                        CLI_ORDER, CLI_SET_ORDER, CLI_SIMD};
    const cli_arguments *parsed = &self->parsed;
    sc_job job = cli_job(parsed);
    self->show_argv = sc_argv_create(NULL, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(shared); i++)
        if (parsed->given[shared[i]])
            sc_argv_add(self->show_argv, "%s=%s", cli_option_name(shared[i]),
                        parsed->given[shared[i]]);
    cli_add_pack_arguments(self->show_argv, parsed->packs.items);
    sc_argv_add(self->show_argv, "--area=%d,%d:%d,%d", job.area.min.x, job.area.min.z,
                job.area.max.x, job.area.max.z);
    self->job.show_argv = sc_argv_items(self->show_argv);
    self->job.status = job.status;
    if (!parsed->given[CLI_SEED])
        sc_fail(error, "gen needs --seed S");
}

static sc_job_kind kind_of_job(const char *first_argument) {
    if (strcmp(first_argument, "replay") == 0)
        return SC_JOB_REPLAY;
    if (strcmp(first_argument, "gen") == 0)
        return SC_JOB_GEN;
    return SC_JOB_OUTSIDE;
}

bool cli_read_job(cli_bisect_job *job, GPtrArray *argv, sc_error *error) {
    job->argv = argv;
    job->job.argv = sc_argv_items(argv);
    if (!job->job.argv[0])
        return true;
    job->job.kind = kind_of_job(job->job.argv[0]);
    if (job->job.kind == SC_JOB_OUTSIDE) {
        // Replacing the placeholder with itself only tests whether it is there.
        if (sc_argv_substitute(argv, "{out}", "{out}"))
            return true;
        return sc_fail(error, "after -- comes replay or gen, or your own program's arguments with "
                              "{out} among them");
    }
    const cli_command *command = job->job.kind == SC_JOB_GEN ? &cli_gen : &cli_replay;
    if (cli_parse(command, job->job.argv + 1, &job->parsed, error))
        refuse_unsuitable_options(&job->parsed, error);
    if (!sc_failed(error)) {
        if (job->job.kind == SC_JOB_GEN)
            read_gen(job, error);
        else
            job->job.session = job->parsed.operands.items[0];
    }
    if (sc_failed(error))
        return sc_fail_within(error, "after --");
    return true;
}

void cli_bisect_job_clear(cli_bisect_job *job) {
    cli_arguments_clear(&job->parsed);
    if (job->argv)
        g_ptr_array_unref(job->argv);
    if (job->show_argv)
        g_ptr_array_unref(job->show_argv);
}

// Returns those of `paths` that a provenance lists, in its order, going by their digests. The
// others may be the packs of the other side.
static GPtrArray *choose_packs(const cJSON *provenance, const char *const *paths) {
    g_autoptr(GHashTable) by_digest =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (; *paths; paths++) {
        sc_archive *archive = sc_archive_open(*paths, &(sc_error){0});
        if (!archive)
            continue;
        sc_hash digest = sc_archive_digest(archive);
        g_hash_table_insert(by_digest, g_strdup(sc_hash_hex(&digest).text), g_strdup(*paths));
        sc_archive_free(archive);
    }
    GPtrArray *chosen = sc_argv_create(NULL, NULL);
    const cJSON *pack;
    cJSON_ArrayForEach (pack, sc_json_get(provenance, "packs")) {
        const char *digest = sc_json_get_text(pack, "digest");
        const char *path = digest ? g_hash_table_lookup(by_digest, digest) : NULL;
        if (path)
            sc_argv_add(chosen, "%s", path);
    }
    return chosen;
}

// Tells whether the packs at `paths` give the game and the packs that a provenance has.
static bool was_made_with(const cJSON *provenance, const char *const *paths) {
    sc_error ignored = {0};
    bool is_built_in;
    const sc_game *game = sc_provenance_game(provenance, &ignored);
    g_autoptr(sc_packs) packs = sc_open_packs(paths, game, &is_built_in, &ignored);
    g_autoptr(cJSON) ours = packs ? sc_provenance_create("", 0, packs, is_built_in) : NULL;
    return ours && sc_provenance_has_same_world(provenance, ours);
}

bool cli_describes_gen(const cJSON *provenance) {
    const cJSON *options = sc_json_get(provenance, "options");
    const char *order = sc_json_get_text(options, "order");
    return cJSON_GetArraySize(sc_json_get(options, "area")) == 4 &&
           sc_json_get_text(provenance, "seed") && sc_json_get_text(provenance, "game") && order &&
           *order != '@' && strcmp(order, "listed") != 0;
}

// Appends the `gen` command that a provenance describes, without its packs.
static void add_gen_arguments(GPtrArray *argv, const cJSON *provenance) {
    static const char *const keys[] = {"dimension", "preset", "status", "order", "set_order"};
    const cJSON *options = sc_json_get(provenance, "options"), *area = sc_json_get(options, "area");
    sc_argv_add_all(argv, (const char *[]){"gen", "--seed", sc_json_get_text(provenance, "seed"),
                                           "--game", sc_json_get_text(provenance, "game"), NULL});
    sc_argv_add(argv, "--area=%d,%d:%d,%d", area->child->valueint,
                cJSON_GetArrayItem(area, 1)->valueint, cJSON_GetArrayItem(area, 2)->valueint,
                cJSON_GetArrayItem(area, 3)->valueint);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        // Each key is the name of its option, with underscores for dashes.
        g_autofree char *name = g_strdelimit(g_strdup(keys[i]), "_", '-');
        if (sc_json_get_text(options, keys[i]))
            sc_argv_add(argv, "--%s=%s", name, sc_json_get_text(options, keys[i]));
    }
    if (cJSON_IsTrue(sc_json_get(options, "bonus_chest")))
        sc_argv_add(argv, "--bonus-chest");
}

void cli_add_pack_arguments(GPtrArray *argv, const char *const *packs) {
    for (; *packs; packs++)
        sc_argv_add(argv, "--pack=%s", *packs);
}

GPtrArray *cli_job_of_provenance(const cJSON *provenance, const char *const *packs) {
    GPtrArray *argv = sc_argv_create(NULL, NULL);
    if (!cli_describes_gen(provenance))
        return argv;
    g_autoptr(GPtrArray) chosen = choose_packs(provenance, packs);
    // A job that names no pack would take that of the environment.
    bool can_be_given = sc_argv_items(chosen)[0] || !cli_default_pack();
    if (can_be_given && was_made_with(provenance, sc_argv_items(chosen))) {
        add_gen_arguments(argv, provenance);
        cli_add_pack_arguments(argv, sc_argv_items(chosen));
    }
    return argv;
}

GPtrArray *cli_infer_job(const char *path, const char *const *packs, bool *is_session) {
    g_autoptr(sc_source) source = sc_source_open(path, &(sc_error){0});
    g_autoptr(GString) text = source ? NULL : sc_read_text(path, &(sc_error){0});
    *is_session = text && strstr(text->str, "simctl_session");
    if (!*is_session)
        return cli_job_of_provenance(source ? source->provenance : NULL, packs);
    GPtrArray *argv = sc_argv_create("replay", path, NULL);
    cli_add_pack_arguments(argv, packs);
    return argv;
}
