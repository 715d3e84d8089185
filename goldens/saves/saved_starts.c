// Comparing the structure starts and references of every chunk of a saved dimension with generated
// ones. They do not depend on the order of decoration, so any difference fails.
#include "goldens/captures/structure_starts.h"
#include "goldens/saves/save.h"
#include "sim/base/workers.h"

// One task checks this many chunks. Each batch has its own findings, so the report is the same on
// any number of threads.
enum { BATCH_CHUNKS = 256 };

typedef struct {
    const sc_saved_dimension *dimension;
    sc_structure_finder **finders; // by worker
    sc_start_findings *found;      // by batch
} starts_check;

// Returns the tag, or NULL if it stands for nothing. Old saves also list the structures that did
// not start, as INVALID, and empty lists of references.
static const sc_nbt *unless_placeholder(const sc_nbt *tag) {
    return tag && tag->count > 0 && strcmp(sc_nbt_text(tag, "id", ""), "INVALID") != 0 ? tag : NULL;
}

// Compares each saved start, and then each generated start that the save lacks.
static void compare_starts(sc_start_findings *found, sc_difference where, const sc_chunk *chunk,
                           sc_structure_finder *structure_finder) {
    const sc_nbt *saved = sc_nbt_get(chunk->structures, "starts", SC_NBT_COMPOUND);
    const sc_structure_starts *generated =
        sc_starts_in(structure_finder, sc_area_around(chunk->pos, 0));
    where.stage = "structure_starts";
    SC_NBT_EACH (start, saved)
        if (unless_placeholder(start))
            sc_compare_starts(found, where, start, sc_find_start(generated, start->name), true);
    for (size_t i = 0; i < generated->count; i++)
        if (!unless_placeholder(sc_nbt_child(saved, generated->items[i]->structure->id)))
            sc_compare_starts(found, where, NULL, generated->items[i], true);
}

// A chunk's references are the starts whose structures reach it. They are compared one structure at
// a time, and then come the saved lists for which nothing was generated.
static void compare_references(sc_start_findings *found, sc_difference where, const sc_chunk *chunk,
                               sc_structure_finder *structure_finder) {
    const sc_nbt *saved = sc_nbt_get(chunk->structures, "References", SC_NBT_COMPOUND);
    const sc_structure_starts *generated = sc_starts_reaching(structure_finder, chunk->pos);
    where.stage = "structure_references";
    for (size_t first = 0, count; first < generated->count; first += count) {
        count = sc_count_same_structure(generated, first);
        sc_compare_references(
            found, where,
            unless_placeholder(sc_nbt_child(saved, generated->items[first]->structure->id)),
            generated->items + first, count);
    }
    SC_NBT_EACH (list, saved)
        if (unless_placeholder(list) && !sc_find_start(generated, list->name))
            sc_compare_references(found, where, list, NULL, 0);
}

static bool check_batch(void *context, size_t batch, int32_t worker, sc_error *error) {
    const starts_check *all = context;
    const sc_saved_dimension *dimension = all->dimension;
    if (!all->finders[worker])
        all->finders[worker] = sc_structure_finder_create(dimension->generator->structures);
    for (size_t i = batch * BATCH_CHUNKS; i < MIN(dimension->count, (batch + 1) * BATCH_CHUNKS);
         i++) {
        const sc_source_entry *entry = &dimension->entries[i];
        if (dimension->statuses[i] < SC_STATUS_STRUCTURE_STARTS ||
            !sc_capture_wants(dimension->save->capture, dimension->name, entry->place.pos))
            continue;
        g_autoptr(sc_chunk) saved = sc_source_chunk(dimension->save->source, entry, error);
        if (!saved)
            return false;
        all->found[batch].chunks.compared++;
        sc_difference where = {
            .has_chunk = true, .chunk = saved->pos, .dimension = entry->place.dimension};
        compare_starts(&all->found[batch], where, saved, all->finders[worker]);
        if (saved->status >= SC_STATUS_STRUCTURE_REFERENCES)
            compare_references(&all->found[batch], where, saved, all->finders[worker]);
    }
    return true;
}

void sc_check_saved_starts(const sc_saved_dimension *dimension) {
    const sc_capture *capture = dimension->save->capture;
    int32_t threads = sc_thread_count(capture->options->threads);
    size_t batches = (dimension->count + BATCH_CHUNKS - 1) / BATCH_CHUNKS;
    starts_check all = {dimension, g_new0(sc_structure_finder *, (size_t)threads),
                        g_new0(sc_start_findings, batches)};
    sc_error error = {0};
    sc_run_tasks(threads, batches, check_batch, &all, &error);
    sc_case *judged = sc_add_saved_case(dimension, "structure starts");
    judged->reason = "no chunk has got as far as its structure starts";
    sc_judge_starts(capture, judged, all.found, batches);
    if (!sc_templates_check(dimension->generator->templates, &error))
        sc_case_fail(judged, &error);
    for (int32_t i = 0; i < threads; i++)
        sc_structure_finder_free(all.finders[i]);
    g_free(all.finders);
    g_free(all.found);
}
