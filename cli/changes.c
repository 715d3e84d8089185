#include "cli/changes.h"

#include "cli/generation.h"
#include "corpus/corpus_files/provenance.h"
#include "goldens/versions/changes.h"

static bool are_alike(const cli_arguments *a, const cli_arguments *b) {
    static const cli_option options[] = {CLI_DIMENSION, CLI_PRESET, CLI_ORDER};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
        if (g_strcmp0(a->given[options[i]], b->given[options[i]]) != 0)
            return false;
    return a->seed == b->seed && a->set_order == b->set_order;
}

// Returns whether the worlds have the same game and the same packs.
static bool are_one_world(const sc_generator *a, const sc_generator *b) {
    g_autoptr(cJSON) first = sc_provenance_create("", 0, a->packs, a->is_built_in);
    g_autoptr(cJSON) second = sc_provenance_create("", 0, b->packs, b->is_built_in);
    return sc_provenance_has_same_world(first, second);
}

static sc_area common_part(sc_area a, sc_area b) {
    return (sc_area){{MAX(a.min.x, b.min.x), MAX(a.min.z, b.min.z)},
                     {MIN(a.max.x, b.max.x), MIN(a.max.z, b.max.z)}};
}

bool cli_explain_changes(const cli_arguments *arguments, const cli_bisect_job jobs[2],
                         sc_case *judged, sc_error *error) {
    if (judged->verdict != SC_DIFFERS || jobs[0].job.kind != SC_JOB_GEN ||
        jobs[1].job.kind != SC_JOB_GEN || !are_alike(&jobs[0].parsed, &jobs[1].parsed))
        return true;
    g_autoptr(sc_generator) expected = cli_create_generator(&jobs[0].parsed, "gen", error);
    g_autoptr(sc_generator) actual = cli_create_generator(&jobs[1].parsed, "gen", error);
    if (!expected || !actual || are_one_world(expected, actual))
        return !sc_failed(error);
    sc_job other = cli_job(&jobs[1].parsed);
    sc_world_pair worlds = {{expected, actual}, .job = cli_job(&jobs[0].parsed)};
    worlds.job.threads = arguments->threads;
    worlds.job.status = MIN(worlds.job.status, other.status);
    worlds.area = common_part(worlds.job.area, other.area);
    if (arguments->area)
        worlds.area = common_part(worlds.area, *arguments->area);
    return sc_explain_changes(&worlds, judged, error);
}

bool cli_explain_changes_of_files(const cli_arguments *arguments, const sc_source *const files[2],
                                  sc_case *judged, sc_error *error) {
    const cJSON *first = files[0]->provenance, *second = files[1]->provenance;
    if (judged->verdict != SC_DIFFERS || sc_provenance_has_same_world(first, second) ||
        !cli_describes_gen(first) || !cli_describes_gen(second))
        return true;
    cli_bisect_job jobs[2] = {0};
    for (int i = 0; i < 2; i++)
        cli_read_job(&jobs[i], cli_job_of_provenance(files[i]->provenance, arguments->packs.items),
                     error);
    if (jobs[0].job.kind && jobs[1].job.kind)
        cli_explain_changes(arguments, jobs, judged, error);
    else
        SC_PUSH(
            judged->notes,
            "to learn what changed, by stage and by feature, give the packs of both with --pack");
    cli_bisect_job_clear(&jobs[0]);
    cli_bisect_job_clear(&jobs[1]);
    return !sc_failed(error);
}
