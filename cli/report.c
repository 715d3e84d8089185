#include "cli/report.h"

#include "cli/print.h"
#include "goldens/allow_list.h"

static char *place_text(const sc_difference *difference) {
    GString *text = g_string_new("");
    if (difference->has_tick)
        g_string_append_printf(text, "tick %d, ", difference->tick);
    if (difference->stage)
        g_string_append_printf(text, "stage %s, ", difference->stage);
    if (difference->dimension)
        g_string_append_printf(text, "%s, ", difference->dimension);
    if (difference->has_chunk)
        g_string_append_printf(text, "chunk (%d, %d), ", difference->chunk.x, difference->chunk.z);
    if (difference->has_section)
        g_string_append_printf(text, "section %d, ", difference->section_y);
    g_string_append(text, difference->subject);
    if (difference->has_pos)
        g_string_append_printf(text, " at (%d, %d, %d)", difference->pos.x, difference->pos.y,
                               difference->pos.z);
    return g_string_free(text, false);
}

GPtrArray *cli_case_details(const sc_case *judged) {
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    if (judged->reason)
        g_ptr_array_add(lines, g_strdup(judged->reason));
    for (size_t i = 0; i < judged->differences.count; i++) {
        const sc_difference *difference = &judged->differences.items[i];
        g_autofree char *place = place_text(difference);
        g_ptr_array_add(lines, g_strdup_printf("%s %s: expected %s, actual %s",
                                               i ? "also: " : "first:", place, difference->expected,
                                               difference->actual));
    }
    for (size_t i = 0; i < judged->tallies.count; i++) {
        sc_tally tally = judged->tallies.items[i];
        g_ptr_array_add(lines,
                        g_strdup_printf("%s: %" G_GINT64_FORMAT " compared, %" G_GINT64_FORMAT
                                        " differ, %" G_GINT64_FORMAT " masked",
                                        tally.unit, tally.compared, tally.differ, tally.masked));
    }
    for (size_t i = 0; i < judged->pairs.count; i++) {
        sc_pair pair = judged->pairs.items[i];
        g_ptr_array_add(lines, g_strdup_printf("%9" G_GINT64_FORMAT " x %s -> %s", pair.count,
                                               pair.expected, pair.actual));
    }
    if (judged->reproduce)
        g_ptr_array_add(lines, g_strconcat("reproduce: ", judged->reproduce, NULL));
    for (size_t i = 0; i < judged->notes.count; i++)
        g_ptr_array_add(lines, g_strconcat("note: ", judged->notes.items[i], NULL));
    return lines;
}

void cli_print_case(const sc_case *judged) {
    if (sc_case_was_measured(judged))
        cli_line(stdout, "%s: %s [%s]", sc_verdict_names[judged->verdict], judged->name,
                 sc_case_evidence_name(judged));
    else
        cli_line(stdout, "%s: %s", sc_verdict_names[judged->verdict], judged->name);
    g_autoptr(GPtrArray) details = cli_case_details(judged);
    for (guint i = 0; i < details->len; i++)
        cli_line(stdout, "  %s", (char *)details->pdata[i]);
}

void cli_print_totals(const sc_report *report) {
    printf("%zu match, %zu differ, %zu defects, %zu not measured, %zu errors\n",
           sc_report_count(report, SC_MATCHES), sc_report_count(report, SC_DIFFERS),
           sc_report_count(report, SC_DEFECT), sc_report_count(report, SC_NOT_MEASURED),
           sc_report_count(report, SC_UNREADABLE));
}

void cli_print_errors(const sc_report *report) {
    (void)fflush(stdout);
    for (size_t i = 0; i < report->count; i++)
        if (report->items[i]->verdict == SC_UNREADABLE)
            cli_line(stderr, "simctl: %s", report->items[i]->reason);
}

static void print_pretty(const sc_report *report) {
    for (size_t i = 0; i < report->count; i++)
        cli_print_case(report->items[i]);
    cli_print_totals(report);
}

static void print_json(const sc_report *report, bool strict, const cJSON *more) {
    g_autoptr(cJSON) json = cli_report_json(report, sc_report_exit_code(report, strict));
    for (cJSON *field = more ? more->child : NULL; field; field = field->next)
        cJSON_AddItemReferenceToObject(json, field->string, field);
    cli_print_json(json);
}

void cli_print_report(const cli_arguments *arguments, const sc_report *report, const cJSON *more) {
    bool strict = arguments->given[CLI_STRICT];
    switch (arguments->format) {
    case CLI_JSON: print_json(report, strict, more); break;
    case CLI_JUNIT: cli_print_junit(report, strict); break;
    case CLI_TAP: cli_print_tap(report, strict); break;
    default: print_pretty(report);
    }
    cli_print_errors(report);
}

sc_exit_code cli_finish_report(const cli_arguments *arguments, sc_report *report, sc_error *error) {
    bool strict = arguments->given[CLI_STRICT];
    if (arguments->given[CLI_ALLOW])
        sc_apply_allow_list(report, arguments->given[CLI_ALLOW], error);
    if (!sc_failed(error))
        cli_print_report(arguments, report, NULL);
    sc_exit_code code = sc_report_exit_code(report, strict);
    sc_report_clear(report);
    return code;
}
