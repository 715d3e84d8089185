#include "cli/show_structures.h"

#include "cli/print.h"
#include "sim/base/workers.h"
#include "worldgen/structures/layout.h"
#include "worldgen/structures/structures.h"

// Only one tile's pieces are held at a time.
enum { TILE = 64 };

typedef struct {
    const sc_structure *structure;
    sc_chunk_pos chunk;
    sc_block_box box;
    size_t pieces;
} row;

typedef struct {
    sc_structure_finder *structure_finder;
    SC_LIST(row) rows;
} share;

typedef struct {
    const sc_generator *generator;
    sc_area area;
    size_t tiles_deep;
    share *shares; // by worker
} listing;

static bool list_tile(void *context, size_t index, int32_t worker, sc_error *error) {
    const listing *all = context;
    share *own = &all->shares[worker];
    sc_area tile = {.min = {all->area.min.x + (int32_t)(index / all->tiles_deep) * TILE,
                            all->area.min.z + (int32_t)(index % all->tiles_deep) * TILE}};
    tile.max = (sc_chunk_pos){MIN(tile.min.x + TILE - 1, all->area.max.x),
                              MIN(tile.min.z + TILE - 1, all->area.max.z)};
    if (!own->structure_finder)
        own->structure_finder = sc_structure_finder_create(all->generator->structures);
    const sc_starts *starts = sc_starts_in(own->structure_finder, tile);
    for (size_t i = 0; i < starts->count; i++) {
        const sc_start *start = starts->items[i];
        SC_PUSH(own->rows,
                (row){start->structure, start->chunk, sc_pieces_box(start), start->pieces.count});
    }
    return true;
}

static int compare_rows(const void *first, const void *second, void *unused) {
    const row *a = first, *b = second;
    int order = strcmp(a->structure->id, b->structure->id);
    return order ? order : sc_chunk_pos_compare(a->chunk, b->chunk);
}

static void print_json(const sc_generator *generator, const row *rows, size_t count) {
    g_autoptr(cJSON) json = cJSON_CreateObject();
    g_autofree char *seed = g_strdup_printf("%" G_GINT64_FORMAT, generator->seed);
    cJSON_AddStringToObject(json, "seed", seed);
    cJSON_AddStringToObject(json, "dimension", generator->dimension);
    if (generator->is_built_in)
        cJSON_AddItemToObject(json, "caveats",
                              cJSON_CreateStringArray((const char *[]){SC_BUILT_IN_CAVEAT}, 1));
    cJSON *starts = cJSON_AddArrayToObject(json, "structures");
    for (const row *one = rows; one < rows + count; one++) {
        cJSON *start = cJSON_CreateObject();
        sc_pos low = one->box.low, high = one->box.high;
        cJSON_AddStringToObject(start, "id", one->structure->id);
        cJSON_AddItemToObject(start, "chunk",
                              cJSON_CreateIntArray((int[]){one->chunk.x, one->chunk.z}, 2));
        cJSON_AddItemToObject(
            start, "box",
            cJSON_CreateIntArray((int[]){low.x, low.y, low.z, high.x, high.y, high.z}, 6));
        cJSON_AddNumberToObject(start, "pieces", (double)one->pieces);
        cJSON_AddItemToArray(starts, start);
    }
    cli_print_json(json);
}

static void print_lines(const listing *all, const row *rows, size_t count) {
    for (const row *one = rows; one < rows + count; one++)
        cli_line(stdout, "%s: chunk (%d, %d), %zu piece%s, from %d %d %d to %d %d %d",
                 one->structure->id, one->chunk.x, one->chunk.z, one->pieces,
                 one->pieces == 1 ? "" : "s", one->box.low.x, one->box.low.y, one->box.low.z,
                 one->box.high.x, one->box.high.y, one->box.high.z);
    cli_line(stdout, "%zu start%s in %" G_GINT64_FORMAT " chunks of %s", count,
             count == 1 ? "" : "s", sc_area_chunks(all->area), all->generator->dimension);
    if (all->generator->is_built_in)
        cli_line(stdout, "note: %s", SC_BUILT_IN_CAVEAT);
}

void cli_show_structures(const cli_arguments *arguments, const sc_generator *generator,
                         sc_area area, sc_error *error) {
    int32_t threads = sc_thread_count(arguments->threads);
    g_autofree share *shares = g_new0(share, (size_t)threads);
    listing all = {generator, area, (size_t)(area.max.z - area.min.z) / TILE + 1, shares};
    sc_run_tasks(threads, ((size_t)(area.max.x - area.min.x) / TILE + 1) * all.tiles_deep,
                 list_tile, &all, error);
    SC_LIST(row) rows = {0};
    for (int32_t i = 0; i < threads; i++) {
        for (size_t j = 0; j < shares[i].rows.count; j++)
            SC_PUSH(rows, shares[i].rows.items[j]);
        g_free(shares[i].rows.items);
        sc_structure_finder_free(shares[i].structure_finder);
    }
    SC_SORT(rows, compare_rows);
    bool is_whole = sc_templates_check(generator->templates, error);
    if (is_whole && arguments->format == CLI_JSON)
        print_json(generator, rows.items, rows.count);
    else if (is_whole)
        print_lines(&all, rows.items, rows.count);
    g_free(rows.items);
}
