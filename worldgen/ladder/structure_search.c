// Finding the structure starts of an area without generating any terrain.
#include "sim/base/workers.h"
#include "sim/data/tags.h"
#include "worldgen/ladder/ladder.h"
#include "worldgen/structures/layout.h"

// The area is searched in square tiles of this many chunks, so that only one tile's pieces are held
// by each thread at a time.
enum { TILE = 64 };

typedef SC_LIST(sc_found_structure) start_list;

// What one thread has of its own.
typedef struct {
    sc_structure_finder *finder;
    start_list found;
} worker_state;

typedef struct {
    const sc_generator *generator;
    sc_area area;
    const GPtrArray *wanted; // ids, or NULL for all
    size_t tiles_along_z;
    worker_state *workers;
} search_state;

static bool search_tile(void *context, size_t index, int32_t worker, sc_error *error) {
    const search_state *search = context;
    worker_state *own = &search->workers[worker];
    sc_area tile = {.min = {search->area.min.x + (int32_t)(index / search->tiles_along_z) * TILE,
                            search->area.min.z + (int32_t)(index % search->tiles_along_z) * TILE}};
    tile.max = (sc_chunk_pos){MIN(tile.min.x + TILE - 1, search->area.max.x),
                              MIN(tile.min.z + TILE - 1, search->area.max.z)};
    if (!own->finder)
        own->finder = sc_structure_finder_create(search->generator->structures);
    const sc_structure_starts *starts = sc_named_starts_in(own->finder, tile, search->wanted);
    for (size_t i = 0; i < starts->count; i++) {
        const sc_structure_start *start = starts->items[i];
        sc_block_box box = sc_pieces_box(start);
        SC_PUSH(own->found, (sc_found_structure){start->structure->id, start->chunk, box.low.x,
                                                 box.low.y, box.low.z, box.high.x, box.high.y,
                                                 box.high.z, start->pieces.count});
    }
    return true;
}

static int by_id_then_chunk(const void *first, const void *second, void *unused) {
    const sc_found_structure *a = first, *b = second;
    int order = strcmp(a->id, b->id);
    return order ? order : sc_chunk_pos_compare(a->chunk, b->chunk);
}

// A misspelt name would otherwise be a search that silently finds nothing.
static GPtrArray *resolve_names(const sc_generator *generator, const char *const *names,
                                sc_error *error) {
    static const char kind[] = "worldgen/structure";
    GPtrArray *ids = g_ptr_array_new_with_free_func(g_free);
    for (; *names && !sc_failed(error); names++) {
        g_autoptr(cJSON) name = cJSON_CreateString(*names);
        g_autoptr(GPtrArray) named = sc_doc_id_set(
            generator->packs, kind, &SC_DOC("the structures to find", name, error), name);
        for (guint i = 0; i < named->len; i++) {
            const char *id = named->pdata[i];
            if (!sc_packs_has(generator->packs, kind, id))
                sc_fail(error, "the packs have no structure \"%s\"", id);
            g_ptr_array_add(ids, g_strdup(id));
        }
    }
    return ids;
}

bool sc_find_structures(sc_generator *generator, const sc_structure_search *search,
                        sc_found_structure **starts, size_t *count, sc_error *error) {
    *starts = NULL;
    *count = 0;
    sc_area area = search->area;
    g_autoptr(GPtrArray) wanted =
        search->structures ? resolve_names(generator, search->structures, error) : NULL;
    if (sc_failed(error) || !sc_check_area(area, error))
        return false;
    if (generator->omits_structures)
        return true;
    int32_t threads = sc_thread_count(search->threads);
    g_autofree worker_state *workers = g_new0(worker_state, (size_t)threads);
    size_t tiles_along_x = (size_t)(area.max.x - area.min.x) / TILE + 1;
    search_state state = {generator, area, wanted, (size_t)(area.max.z - area.min.z) / TILE + 1,
                          workers};
    sc_run_tasks(threads, tiles_along_x * state.tiles_along_z, search_tile, &state, error);
    SC_AUTO start_list all = {0};
    for (int32_t i = 0; i < threads; i++) {
        SC_AUTO start_list found = workers[i].found;
        for (size_t j = 0; j < found.count; j++)
            SC_PUSH(all, found.items[j]);
        sc_structure_finder_free(workers[i].finder);
    }
    if (!sc_templates_check(generator->templates, error))
        return false;
    SC_SORT(all, by_id_then_chunk);
    *count = all.count;
    *starts = g_steal_pointer(&all.items);
    return true;
}
