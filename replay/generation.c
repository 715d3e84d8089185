#include "replay/generation.h"

#include "corpus/anvil/files/extra_packs.h"
#include "corpus/corpus_files/provenance.h"
#include "corpus/memory_source.h"
#include "sim/world/status.h"
#include "worldgen/ladder/rings.h"
#include "worldgen/ladder/world_spawn.h"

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
    if (generator->omits_structures)
        cJSON_AddFalseToObject(options, "structures");
    if (generator->has_bonus_chest) {
        const int spawn[] = {generator->spawn.x, generator->spawn.y, generator->spawn.z};
        cJSON_AddTrueToObject(options, "bonus_chest");
        cJSON_AddItemToObject(provenance, "spawn", cJSON_CreateIntArray(spawn, 3));
    }
    if (generator->is_built_in)
        sc_provenance_add_caveat(provenance, SC_BUILT_IN_CAVEAT);
    return provenance;
}

// Where the rings' chunks go.
typedef struct {
    sc_store *store;
    const char *dimension;
} ring_destination;

static bool store_ring_chunk(void *context, const sc_chunk *chunk, sc_error *error) {
    const ring_destination *to = context;
    return sc_store_add_ring(to->store, to->dimension, chunk, error);
}

// Runs a job whose output is to be a save, or a part of one.
static bool run_for_save(const sc_generator *generator, const sc_ladder_job *job, sc_area whole,
                         sc_store *store, sc_error *error) {
    sc_pos spawn;
    if (!generator->has_bonus_chest && sc_area_contains(job->job.area, whole.min)) {
        if (!sc_find_world_spawn(generator, job->job.threads, &spawn, error))
            return false;
        sc_store_set_spawn(store, spawn);
    }
    sc_ring_job rings = {&whole, 1, &job->job.area, store_ring_chunk,
                         &(ring_destination){store, generator->dimension}};
    return sc_run_ladder_with_rings(generator, job, &rings, error);
}

bool sc_run_generation(const sc_generator *generator, const sc_job *job, sc_area whole,
                       sc_store *store, cJSON *provenance, sc_error *error) {
    sc_ladder_counts counts = {0};
    sc_ladder_job ladder = {.job = *job, .areas = &job->area, .area_count = 1, .counts = &counts};
    if (store && sc_store_takes_rings(store))
        run_for_save(generator, &ladder, whole, store, error);
    else
        sc_run_ladder(generator, &ladder, error);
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

// How a source's chunks were made. Its generator may be gone by the time that it becomes a save.
typedef struct {
    sc_generator_options options;
    sc_job job;
} recipe;

// In a sequential order the rings follow only from running the whole job again.
static bool complete_save(const void *context, sc_store *store, sc_error *error) {
    const recipe *made = context;
    g_autoptr(sc_generator) generator = sc_generator_create(&made->options, error);
    sc_ladder_job job = {.job = made->job,
                         .areas = &made->job.area,
                         .area_count = sc_order_is_sequential(made->job.order.kind) ? 1 : 0};
    return generator && run_for_save(generator, &job, made->job.area, store, error);
}

static void keep_recipe(sc_source *source, const sc_generator *generator, const sc_job *job) {
    recipe *kept = SC_ARENA_NEW(&source->arena, recipe, 1);
    *kept = (recipe){sc_options_of_generator(generator, &source->arena), *job};
    kept->job.sink = NULL;
    if (job->order.kind == SC_ORDER_LISTED && job->order.count > 0)
        kept->job.order.chunks = sc_arena_copy(&source->arena, job->order.chunks,
                                               job->order.count * sizeof(sc_chunk_pos));
    source->recipe = kept;
    source->complete_save = complete_save;
}

sc_source *sc_generate_source(sc_generator *generator, const sc_job *job, sc_error *error) {
    destination to = {.dimension = generator->dimension};
    sc_job keeping = *job;
    keeping.sink = keep_chunk;
    keeping.context = &to;
    g_autofree char *name =
        g_strdup_printf("the chunks of seed %" G_GINT64_FORMAT, generator->seed);
    sc_memory_source_start(&to.memory, name, &generator->pack_paths);
    to.memory.source->base.extra_packs = sc_extra_pack_paths(generator->packs);
    cJSON *provenance = sc_describe_generation(generator, job, NULL);
    keep_recipe(to.memory.source, generator, job);
    sc_run_generation(generator, &keeping, job->area, NULL, provenance, error);
    return sc_memory_source_finish(&to.memory, provenance, sc_generator_dimensions(generator),
                                   error);
}
