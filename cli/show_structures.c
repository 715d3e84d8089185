// `simctl show structures`: the structure starts that sc_find_structures finds in an area.
#include "cli/print.h"
#include "cli/show.h"

static void print_json(const sc_generator *generator, const sc_found_structure *starts,
                       size_t count) {
    g_autoptr(cJSON) json = cJSON_CreateObject();
    g_autofree char *seed = g_strdup_printf("%" G_GINT64_FORMAT, generator->seed);
    cJSON_AddStringToObject(json, "seed", seed);
    cJSON_AddStringToObject(json, "dimension", generator->dimension);
    if (sc_generator_is_built_in(generator))
        cJSON_AddItemToObject(json, "caveats",
                              cJSON_CreateStringArray((const char *[]){SC_BUILT_IN_CAVEAT}, 1));
    cJSON *entries = cJSON_AddArrayToObject(json, "structures");
    for (size_t i = 0; i < count; i++) {
        const sc_found_structure *start = &starts[i];
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddStringToObject(entry, "id", start->id);
        cJSON_AddItemToObject(entry, "chunk",
                              cJSON_CreateIntArray((int[]){start->chunk.x, start->chunk.z}, 2));
        cJSON_AddItemToObject(
            entry, "box",
            cJSON_CreateIntArray((int[]){start->min_x, start->min_y, start->min_z, start->max_x,
                                         start->max_y, start->max_z},
                                 6));
        cJSON_AddNumberToObject(entry, "pieces", (double)start->pieces);
        cJSON_AddItemToArray(entries, entry);
    }
    cli_print_json(json);
}

static void print_lines(const sc_generator *generator, sc_area area,
                        const sc_found_structure *starts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const sc_found_structure *start = &starts[i];
        cli_line(stdout, "%s: chunk (%d, %d), %zu piece%s, from %d %d %d to %d %d %d", start->id,
                 start->chunk.x, start->chunk.z, start->pieces, start->pieces == 1 ? "" : "s",
                 start->min_x, start->min_y, start->min_z, start->max_x, start->max_y,
                 start->max_z);
    }
    cli_line(stdout, "%zu start%s in %" G_GINT64_FORMAT " chunks of %s", count,
             count == 1 ? "" : "s", sc_area_chunks(area), generator->dimension);
    if (sc_generator_is_built_in(generator))
        cli_line(stdout, "note: %s", SC_BUILT_IN_CAVEAT);
}

void cli_show_structures(const cli_arguments *arguments, sc_error *error) {
    g_autoptr(sc_generator) generator = cli_create_generator(arguments, "show structures", error);
    if (!generator)
        return;
    sc_area area = cli_job(arguments).area;
    g_autofree sc_found_structure *starts = NULL;
    size_t count;
    sc_structure_search search = {.area = area, .threads = arguments->threads};
    if (!sc_find_structures(generator, &search, &starts, &count, error))
        return;
    if (arguments->format == CLI_JSON)
        print_json(generator, starts, count);
    else
        print_lines(generator, area, starts, count);
}
