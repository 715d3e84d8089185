// Reports as JUnit XML and as TAP, for CI servers. In both, a case fails only if it would make
// simctl exit with a failure.
#include "cli/print.h"
#include "cli/report.h"

// JUnit's four results of a test.
typedef enum { PASSED, FAILED, ERRORED, SKIPPED, OUTCOMES } outcome;

// `needs_all` is the result of needs_all_measured.
static outcome outcome_of(const sc_case *judged, bool strict, bool needs_all) {
    switch (judged->verdict) {
    case SC_MATCHES: return PASSED;
    case SC_DIFFERS: return FAILED;
    case SC_DEFECT: return strict ? FAILED : SKIPPED;
    case SC_NOT_MEASURED: return judged->is_declared && !needs_all ? SKIPPED : ERRORED;
    default: return ERRORED;
    }
}

// Tells whether an unmeasured case is an error even if the user declared it. That is so with
// --strict, and when nothing at all was measured, which must not pass for a success.
static bool needs_all_measured(const sc_report *report, bool strict) {
    return strict || sc_report_count(report, SC_NOT_MEASURED) == report->count;
}

// Escapes valid UTF-8 for XML. XML 1.0 cannot hold most control characters, U+FFFE or U+FFFF, even
// as character references, so they become the replacement character, U+FFFD.
static char *xml_text(const char *text) {
    g_autoptr(GString) legal = g_string_new("");
    for (const char *c = text; *c; c = g_utf8_offset_to_pointer(c, 1)) {
        gunichar point = g_utf8_get_char(c);
        bool is_replaced = point < ' ' || point == 0xFFFE || point == 0xFFFF;
        g_string_append_unichar(legal, is_replaced ? 0xFFFD : point);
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
           report->count, counts[FAILED], counts[ERRORED], counts[SKIPPED]);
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
        g_autoptr(GString) description = g_string_new(judged->name);
        g_string_replace(description, "\\", "\\\\", 0);
        g_string_replace(description, "#", "\\#", 0);
        bool is_ok = result == PASSED || (result == SKIPPED && judged->verdict != SC_DEFECT);
        // A known defect is "not ok" with TODO, which is TAP's mark for an expected failure.
        if (result == SKIPPED)
            g_string_append_printf(description, " # %s %s", is_ok ? "SKIP" : "TODO",
                                   judged->reason);
        cli_line(stdout, "%s %zu - %s", is_ok ? "ok" : "not ok", i + 1, description->str);
        g_autoptr(GPtrArray) details = sc_case_details(judged);
        for (guint line = 0; line < details->len; line++)
            cli_line(stdout, "# %s", (char *)details->pdata[line]);
    }
}
