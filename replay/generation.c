#include "replay/generation.h"

#include "corpus/corpus_files/provenance.h"
#include "corpus/memory_source.h"
#include "sim/world/status.h"

static char *spell_order(sc_feature_order order) {
    if (order.kind == SC_ORDER_SHUFFLE)
        return g_strdup_printf("shuffle:%" G_GINT64_FORMAT, order.seed);
    return g_strdup(order.kind == SC_ORDER_LISTED ? "listed" : sc_order_names[order.kind]);
}

cJSON *sc_describe_generation(const sc_generator *generator, const sc_job *job, const char *order) {
    cJSON *provenance =
        sc_provenance_create("corpus", generator->seed, generator->packs, generator->is_built_in);
    g_autofree char *order_name = order ? g_ascii_strdown(order, -1) : spell_order(job->order);
    const int corners[] = {job->area.min.x, job->area.min.z, job->area.max.x, job->area.max.z};
    cJSON *options = cJSON_AddObjectToObject(provenance, "options");
    cJSON_AddStringToObject(options, "dimension", generator->dimension);
    cJSON_AddStringToObject(options, "preset", generator->preset);
    cJSON_AddItemToObject(options, "area", cJSON_CreateIntArray(corners, G_N_ELEMENTS(corners)));
    cJSON_AddStringToObject(options, "status", sc_status_name_in(generator->game, job->status));
    cJSON_AddStringToObject(options, "order", order_name);
    cJSON_AddStringToObject(options, "set_order",
                            job->set_order == SC_SET_ORDER_JAVA ? "java" : "insertion");
    if (generator->has_bonus_chest) {
        const int spawn[] = {generator->spawn.x, generator->spawn.y, generator->spawn.z};
        cJSON_AddTrueToObject(options, "bonus_chest");
        cJSON_AddItemToObject(provenance, "spawn", cJSON_CreateIntArray(spawn, 3));
    }
    if (generator->is_built_in)
        sc_provenance_add_caveat(provenance, SC_BUILT_IN_CAVEAT);
    return provenance;
}

bool sc_run_generation(const sc_generator *generator, const sc_job *job, cJSON *provenance,
                       sc_error *error) {
    sc_ladder_counts counts = {0};
    sc_run_ladder(
        generator,
        &(sc_ladder_job){.job = *job, .areas = &job->area, .area_count = 1, .counts = &counts},
        error);
    if (counts.missing_shape_rule)
        sc_provenance_add_caveat(provenance,
                                 "blocks that simctl has no shape rule for, such as %s, were left "
                                 "as they were placed",
                                 counts.missing_shape_rule);
    const char *missing_template = sc_take_missing_template(generator->templates);
    if (missing_template)
        sc_provenance_add_caveat(provenance, SC_MISSING_TEMPLATE_NOTE, missing_template);
    sc_template_notes notes = sc_take_template_notes(generator->templates);
    for (size_t i = 0; i < notes.count; i++)
        sc_provenance_add_caveat(provenance, "%s", notes.items[i]);
    return !sc_failed(error);
}

typedef struct {
    sc_memory_source memory;
    const char *dimension;
} destination;

static bool keep_chunk(void *context, const sc_chunk *chunk, sc_error *error) {
    destination *to = context;
    sc_memory_source_add(&to->memory, to->dimension, chunk);
    return true;
}

sc_source *sc_generate_source(sc_generator *generator, const sc_job *job, sc_error *error) {
    destination to = {.dimension = generator->dimension};
    sc_job keeping = *job;
    keeping.sink = keep_chunk;
    keeping.context = &to;
    g_autofree char *name =
        g_strdup_printf("the chunks of seed %" G_GINT64_FORMAT, generator->seed);
    sc_memory_source_start(&to.memory, name, &generator->pack_paths);
    cJSON *provenance = sc_describe_generation(generator, job, NULL);
    sc_run_generation(generator, &keeping, provenance, error);
    return sc_memory_source_finish(&to.memory, provenance, sc_generator_dimensions(generator),
                                   error);
}
