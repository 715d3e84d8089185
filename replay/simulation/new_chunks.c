#include "replay/simulation/new_chunks.h"

#include "sim/data/identifier.h"
#include "worldgen/ladder/rings.h"

#include <stdlib.h>

static const char *option_of(const sc_source *save, const char *name) {
    const char *text =
        cJSON_GetStringValue(sc_json_get(sc_json_get(save->provenance, "options"), name));
    return text ? text : "";
}

// A corpus, a run or a world of an earlier release has no rings, although its chunks hold what
// their neighbours wrote. In the two orders that a session can have, chunks that are made from the
// seed alone fit it exactly, whereas carrying on from it would cut its trees.
static bool fits_the_seed_alone(const sc_source *save) {
    int status = sc_status_find(option_of(save, "status"));
    return sc_json_get(save->provenance, "simctl") && !save->has_rings &&
           sc_find_name(option_of(save, "order"), sc_order_names, SC_ORDER_PATCH + 1) >= 0 &&
           strcmp(option_of(save, "world"), sc_world_kind_names[SC_WORLD_SAVE]) != 0 &&
           (status < 0 || status >= SC_STATUS_FEATURES);
}

static bool carries_on(const sc_chunk_provider *provider) {
    return provider->save && !fits_the_seed_alone(provider->save);
}

// The game makes a damaged chunk anew, so to its neighbours it is one that the save lacks. It is
// reported only if it is loaded itself.
static sc_chunk *read_saved(void *provider, sc_chunk_pos pos) {
    return sc_provider_read_saved(provider, pos, &(sc_error){0});
}

static sc_job job_of(const sc_chunk_provider *provider) {
    return (sc_job){
        .status = SC_STATUS_FULL, .threads = provider->threads, .order.kind = provider->order};
}

// The sorted positions that a level asked for, and where their chunks go.
typedef struct {
    const sc_chunk_pos *positions;
    size_t count;
    sc_chunk **chunks;
    bool carries_on;
} chunk_request;

static int compare_positions(const void *a, const void *b) {
    return sc_chunk_pos_compare(*(const sc_chunk_pos *)a, *(const sc_chunk_pos *)b);
}

static bool keep_generated(void *context, const sc_chunk *made, sc_error *error) {
    const chunk_request *request = context;
    const sc_chunk_pos *found = bsearch(&made->pos, request->positions, request->count,
                                        sizeof made->pos, compare_positions);
    sc_chunk **kept = &request->chunks[found - request->positions];
    if (*kept && request->carries_on) {
        sc_carry_over(*kept, made);
        return true;
    }
    sc_chunk_free(*kept);
    *kept = sc_chunk_copy(made);
    return true;
}

// The chunks are generated in one job, so that they share their neighbours and the threads.
bool sc_finish_chunks(sc_chunk_provider *provider, const sc_chunk_positions *missing,
                      const sc_chunk_pos *positions, size_t count, sc_chunk **chunks,
                      sc_error *error) {
    g_autofree char *purpose =
        g_strdup_printf("generating chunk (%d, %d)", missing->items[0].x, missing->items[0].z);
    if (!sc_provider_can_generate(provider, purpose, error))
        return false;
    SC_AUTO sc_areas areas = sc_areas_covering(missing->items, missing->count);
    chunk_request request = {positions, count, chunks, carries_on(provider)};
    sc_saved_chunks saved = {read_saved, provider};
    sc_ladder_job job = {.job = job_of(provider),
                         .areas = areas.items,
                         .area_count = areas.count,
                         .cache = provider->partial_chunks,
                         .saved = request.carries_on ? &saved : NULL};
    job.job.sink = keep_generated;
    job.job.context = &request;
    provider->generated_chunks += (int64_t)missing->count;
    return sc_run_ladder(provider->generator, &job, error);
}

// Where the rings' chunks go.
typedef struct {
    sc_chunk_provider *provider;
    sc_chunk_sink *sink;
    void *context;
} ring_sink;

// A damaged chunk is left as it is.
static bool pass_on(void *context, const sc_chunk *made, sc_error *error) {
    const ring_sink *to = context;
    sc_error damage = {0};
    g_autoptr(sc_chunk) saved =
        carries_on(to->provider) ? sc_provider_read_saved(to->provider, made->pos, &damage) : NULL;
    if (saved)
        sc_carry_over(saved, made);
    return sc_failed(&damage) || to->sink(to->context, saved ? saved : made, error);
}

static bool needed_generating(sc_chunk_provider *provider, sc_chunk_pos pos) {
    g_autoptr(sc_chunk) saved = read_saved(provider, pos);
    return !saved || saved->status < SC_STATUS_SPAWN;
}

// Returns the chunks that the rings go round: those that this run has generated, and all those of a
// save that has come without rings.
static sc_chunk_positions list_generated(sc_chunk_provider *provider,
                                         const sc_chunk_positions *loaded) {
    sc_chunk_positions all = {0};
    const sc_source *save = provider->save;
    const char *dimension = provider->generator->dimension;
    bool takes_saved = save && !carries_on(provider);
    for (size_t i = 0; i < loaded->count; i++) {
        sc_chunk_pos pos = loaded->items[i];
        if (takes_saved ? !sc_source_find(save, (sc_place){dimension, pos})
                        : needed_generating(provider, pos))
            SC_PUSH(all, pos);
    }
    for (size_t i = 0; takes_saved && i < save->entries.count; i++)
        if (strcmp(save->entries.items[i].place.dimension, dimension) == 0)
            SC_PUSH(all, save->entries.items[i].place.pos);
    SC_SORT(all, sc_by_chunk_position);
    return all;
}

bool sc_make_rings(sc_chunk_provider *provider, const sc_chunk_positions *loaded,
                   sc_chunk_sink *sink, void *context, sc_error *error) {
    if (provider->generated_chunks == 0)
        return true;
    SC_AUTO sc_chunk_positions generated = list_generated(provider, loaded);
    SC_AUTO sc_areas areas = sc_areas_covering(generated.items, generated.count);
    sc_saved_chunks saved = {read_saved, provider};
    sc_ladder_job job = {.job = job_of(provider), .saved = carries_on(provider) ? &saved : NULL};
    sc_ring_job rings = {areas.items, areas.count, .sink = pass_on,
                         .context = &(ring_sink){provider, sink, context}};
    return sc_run_ladder_with_rings(provider->generator, &job, &rings, error);
}
