#include "cli/print.h"

#include "corpus/files.h"
#include "goldens/outside/scratch.h"

void cli_line(FILE *stream, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    for (const char *c = text; *c; c++) {
        if (g_ascii_iscntrl(*c))
            (void)fprintf(stream, "\\x%02x", (unsigned)*c);
        else
            (void)fputc(*c, stream);
    }
    (void)fputc('\n', stream);
}

void cli_print_json(const cJSON *json) {
    g_autofree char *text = sc_json_print(json);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    puts(valid);
}

void cli_add_total(cJSON *json, sc_total total) {
    cJSON_AddNumberToObject(json, "chunks", (double)total.chunks);
    cJSON_AddStringToObject(json, "digest", sc_hash_hex(&total.digest).text);
}

void cli_print_made(sc_total total, const sc_outputs *outputs, const cJSON *provenance) {
    printf("digest %s (%zu chunks)\n", sc_hash_hex(&total.digest).text, total.chunks);
    if (outputs->file)
        cli_line(stdout, "wrote %s", outputs->file);
    if (outputs->world)
        cli_line(stdout, "wrote %s", outputs->world);
    cli_print_caveats(provenance);
}

void cli_print_caveats(const cJSON *provenance) {
    const cJSON *caveats = sc_json_get(provenance, "caveats"), *caveat;
    cJSON_ArrayForEach (caveat, caveats) {
        if (cJSON_IsString(caveat))
            cli_line(stdout, "note: %s", caveat->valuestring);
    }
}

void cli_warn_about_packs(const cJSON *provenance) {
    const cJSON *packs = sc_json_get(provenance, "packs"), *pack;
    cJSON_ArrayForEach (pack, packs) {
        if (sc_json_get(pack, "warning"))
            cli_line(stderr, "simctl: warning: %s", sc_json_get(pack, "warning")->valuestring);
    }
}

static void refuse_if_output(const sc_outputs *outputs, const char *input, sc_error *error) {
    if (input && ((outputs->file && sc_same_file(outputs->file, input)) ||
                  (outputs->world && sc_same_file(outputs->world, input)) ||
                  (outputs->world && sc_path_within(input, outputs->world))))
        sc_fail(error, "%s: is an input, and an output would replace it", input);
}

bool cli_check_outputs(const cli_arguments *arguments, const char *also, sc_error *error) {
    for (size_t i = 0; i < arguments->operands.count; i++)
        refuse_if_output(&arguments->outputs, arguments->operands.items[i], error);
    for (size_t i = 0; i < arguments->packs.count; i++)
        refuse_if_output(&arguments->outputs, arguments->packs.items[i], error);
    const char *lists[] = {arguments->given[CLI_ORDER], arguments->given[CLI_SEED_LIST]};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        if (lists[i] && *lists[i] == '@')
            refuse_if_output(&arguments->outputs, lists[i] + 1, error);
    refuse_if_output(&arguments->outputs, also, error);
    const char *world = arguments->outputs.world;
    const char *kept[] = {arguments->outputs.file, arguments->given[CLI_RESUME]};
    for (size_t i = 0; world && i < G_N_ELEMENTS(kept); i++)
        if (kept[i] && sc_path_within(kept[i], world))
            sc_fail(error, "%s is inside --world %s, which is replaced whole", kept[i], world);
    return !sc_failed(error);
}
