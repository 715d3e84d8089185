#include "cli/print.h"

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
    g_autofree char *text = sc_json_print_utf8(json);
    puts(text);
}

void cli_print_summary(sc_world_digest total, const sc_outputs *outputs, const cJSON *provenance) {
    printf("digest %s (%zu chunks)\n", total.digest.text, total.chunks);
    if (outputs->file)
        cli_line(stdout, "wrote %s", sc_output_name(outputs->file));
    if (outputs->world)
        cli_line(stdout, "wrote %s", sc_output_name(outputs->world));
    if (outputs->sub_chunks)
        cli_line(stdout, "wrote %s", sc_output_name(outputs->sub_chunks));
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
