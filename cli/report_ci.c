// JUnit and TAP. In both, a case fails only if it would make simctl exit with a failure.
#include "cli/print.h"
#include "cli/report.h"

typedef enum { PASSED, FAILED, BROKE, SKIPPED, OUTCOMES } outcome;

// `needs_all` is set if even a declared case may not go unmeasured.
static outcome outcome_of(const sc_case *judged, bool strict, bool needs_all) {
    switch (judged->verdict) {
    case SC_MATCHES: return PASSED;
    case SC_DIFFERS: return FAILED;
    case SC_DEFECT: return strict ? FAILED : SKIPPED;
    case SC_NOT_MEASURED: return judged->is_declared && !needs_all ? SKIPPED : BROKE;
    default: return BROKE;
    }
}

static bool needs_all_measured(const sc_report *report, bool strict) {
    return strict || sc_report_count(report, SC_NOT_MEASURED) == report->count;
}

// XML 1.0 cannot hold control characters or these two, even as references.
static char *xml_text(const char *text) {
    g_autoptr(GString) legal = g_string_new("");
    for (const char *c = text; *c; c = g_utf8_next_char(c)) {
        gunichar point = g_utf8_get_char(c);
        g_string_append_unichar(legal,
                                point < ' ' || point == 0xFFFE || point == 0xFFFF ? 0xFFFD : point);
    }
    return g_markup_escape_text(legal->str, -1);
}

static void print_testcase(const sc_case *judged, outcome result) {
    static const char *const elements[OUTCOMES] = {"system-out", "failure", "error", "skipped"};
    g_autoptr(GPtrArray) details = sc_case_details(judged);
    g_autofree char *name = xml_text(judged->name);
    g_autofree char *message = xml_text(details->len ? details->pdata[0] : "");
    g_autofree char *group = xml_text(judged->row ? judged->row : sc_case_evidence_name(judged));
    printf("  <testcase classname=\"%s\" name=\"%s\">\n    <%s", group, name, elements[result]);
    if (result != PASSED)
        printf(" message=\"%s: %s\"", sc_verdict_names[judged->verdict], message);
    putchar('>');
    for (guint i = 0; i < details->len; i++) {
        g_autofree char *line = xml_text(details->pdata[i]);
        puts(line);
    }
    printf("    </%s>\n  </testcase>\n", elements[result]);
}

void cli_print_junit(const sc_report *report, bool strict) {
    bool needs_all = needs_all_measured(report, strict);
    size_t counts[OUTCOMES] = {0};
    for (size_t i = 0; i < report->count; i++)
        counts[outcome_of(report->items[i], strict, needs_all)]++;
    printf("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite name=\"simctl\" tests=\"%zu\" "
           "failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\">\n",
           report->count, counts[FAILED], counts[BROKE], counts[SKIPPED]);
    for (size_t i = 0; i < report->count; i++)
        print_testcase(report->items[i], outcome_of(report->items[i], strict, needs_all));
    puts("</testsuite>");
}

void cli_print_tap(const sc_report *report, bool strict) {
    bool needs_all = needs_all_measured(report, strict);
    printf("TAP version 13\n1..%zu\n", report->count);
    for (size_t i = 0; i < report->count; i++) {
        const sc_case *judged = report->items[i];
        outcome result = outcome_of(judged, strict, needs_all);
        // A bare # in the name would start a directive.
        g_autoptr(GString) name = g_string_new(judged->name);
        g_string_replace(name, "\\", "\\\\", 0);
        g_string_replace(name, "#", "\\#", 0);
        bool is_ok = result == PASSED || (result == SKIPPED && judged->verdict != SC_DEFECT);
        cli_line(stdout, "%s %zu - %s%s%s", is_ok ? "ok" : "not ok", i + 1, name->str,
                 result != SKIPPED ? ""
                 : is_ok           ? " # SKIP "
                                   : " # TODO ",
                 result == SKIPPED ? judged->reason : "");
        g_autoptr(GPtrArray) details = sc_case_details(judged);
        for (guint line = 0; line < details->len; line++)
            cli_line(stdout, "# %s", (char *)details->pdata[line]);
    }
}
