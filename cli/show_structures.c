#include "cli/show_structures.h"

#include "cli/print.h"

static void print_json(const sc_generator *generator, const sc_structure_start *rows,
                       size_t count) {
    g_autoptr(cJSON) json = cJSON_CreateObject();
    g_autofree char *seed = g_strdup_printf("%" G_GINT64_FORMAT, generator->seed);
    cJSON_AddStringToObject(json, "seed", seed);
    cJSON_AddStringToObject(json, "dimension", generator->dimension);
    if (generator->is_built_in)
        cJSON_AddItemToObject(json, "caveats",
                              cJSON_CreateStringArray((const char *[]){SC_BUILT_IN_CAVEAT}, 1));
    cJSON *starts = cJSON_AddArrayToObject(json, "structures");
    for (const sc_structure_start *one = rows; rows && one < rows + count; one++) {
        cJSON *start = cJSON_CreateObject();
        cJSON_AddStringToObject(start, "id", one->id);
        cJSON_AddItemToObject(start, "chunk",
                              cJSON_CreateIntArray((int[]){one->chunk.x, one->chunk.z}, 2));
        cJSON_AddItemToObject(start, "box",
                              cJSON_CreateIntArray((int[]){one->min_x, one->min_y, one->min_z,
                                                           one->max_x, one->max_y, one->max_z},
                                                   6));
        cJSON_AddNumberToObject(start, "pieces", (double)one->pieces);
        cJSON_AddItemToArray(starts, start);
    }
    cli_print_json(json);
}

static void print_lines(const sc_generator *generator, sc_area area, const sc_structure_start *rows,
                        size_t count) {
    for (const sc_structure_start *one = rows; rows && one < rows + count; one++)
        cli_line(stdout, "%s: chunk (%d, %d), %zu piece%s, from %d %d %d to %d %d %d", one->id,
                 one->chunk.x, one->chunk.z, one->pieces, one->pieces == 1 ? "" : "s", one->min_x,
                 one->min_y, one->min_z, one->max_x, one->max_y, one->max_z);
    cli_line(stdout, "%zu start%s in %" G_GINT64_FORMAT " chunks of %s", count,
             count == 1 ? "" : "s", sc_area_chunks(area), generator->dimension);
    if (generator->is_built_in)
        cli_line(stdout, "note: %s", SC_BUILT_IN_CAVEAT);
}

void cli_show_structures(const cli_arguments *arguments, sc_generator *generator, sc_area area,
                         sc_error *error) {
    g_autofree sc_structure_start *starts = NULL;
    size_t count;
    sc_structure_search search = {.area = area, .threads = arguments->threads};
    if (!sc_find_structures(generator, &search, &starts, &count, error))
        return;
    if (arguments->format == CLI_JSON)
        print_json(generator, starts, count);
    else
        print_lines(generator, area, starts, count);
}
