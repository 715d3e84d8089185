#include "cli/report.h"

#include "cli/print.h"
#include "goldens/allow_list.h"
#include "goldens/report_brief.h"

void cli_print_case(const sc_case *judged) {
    g_autofree char *heading = sc_case_heading(judged);
    g_autoptr(GPtrArray) details = sc_case_details(judged);
    cli_line(stdout, "%s", heading);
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

// Returns the cases from index `first` on that are about the same save as that one. The result
// borrows them.
static sc_report cases_of_save(const sc_report *report, size_t first) {
    sc_report part = {.items = report->items + first};
    while (first + part.count < report->count &&
           g_strcmp0(part.items[part.count]->save, part.items[0]->save) == 0)
        part.count++;
    return part;
}

static void print_briefly(const sc_report *save, bool strict) {
    g_autoptr(GPtrArray) lines = sc_brief_report(save, strict);
    for (guint i = 0; i < lines->len; i++)
        cli_line(stdout, "%s", (char *)lines->pdata[i]);
}

// The brief report of a save begins with its verdict, so it needs no totals if it is all there is.
static void print_pretty(const sc_report *report, bool is_verbose, bool strict) {
    for (size_t i = 0; i < report->count;) {
        if (is_verbose || !report->items[i]->save) {
            cli_print_case(report->items[i++]);
            continue;
        }
        sc_report save = cases_of_save(report, i);
        print_briefly(&save, strict);
        if (save.count == report->count)
            return;
        putchar('\n');
        i += save.count;
    }
    cli_print_totals(report);
}

static void print_json(const sc_report *report, bool strict, const cJSON *extra) {
    g_autoptr(cJSON) json = sc_report_json(report, sc_report_exit_code(report, strict));
    for (cJSON *field = extra ? extra->child : NULL; field; field = field->next)
        cJSON_AddItemReferenceToObject(json, field->string, field);
    cli_print_json(json);
}

void cli_print_report(const cli_arguments *arguments, const sc_report *report, const cJSON *extra) {
    bool strict = arguments->given[CLI_STRICT];
    switch (arguments->format) {
    case CLI_JSON: print_json(report, strict, extra); break;
    case CLI_JUNIT: cli_print_junit(report, strict); break;
    case CLI_TAP: cli_print_tap(report, strict); break;
    default: print_pretty(report, arguments->given[CLI_VERBOSE], strict);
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
