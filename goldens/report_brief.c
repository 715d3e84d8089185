#include "goldens/report_brief.h"

#include "goldens/report_text.h"

enum {
    // With more cases than this, those that match and have no findings share one line.
    MOST_CASES = 20,
    MOST_FINDINGS = 10,
    // A longer name does not widen the column of names.
    WIDEST_NAME = 40
};

G_GNUC_PRINTF(2, 3)
static void add_line(GPtrArray *lines, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(lines, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

// Returns the name of a case without the path of its save.
static const char *short_name(const sc_case *judged) {
    if (!g_str_has_prefix(judged->name, judged->save))
        return judged->name;
    const char *rest = judged->name + strlen(judged->save);
    rest += strspn(rest, ":/ ");
    return *rest ? rest : "the save";
}

// Returns the evidence of the cases that were measured, which is the same for all those of a save.
static const char *evidence_name(const sc_report *report) {
    for (size_t i = 0; i < report->count; i++)
        if (sc_case_was_measured(report->items[i]))
            return sc_case_evidence_name(report->items[i]);
    return "none";
}

static void add_verdict(GPtrArray *lines, const sc_report *report, bool strict) {
    static const char *const outcomes[] = {[SC_EXIT_OK] = "passes",
                                           [SC_EXIT_DIFFERS] = "fails",
                                           [SC_EXIT_BAD_INPUT] = "cannot be read in full",
                                           [SC_EXIT_NOT_MEASURED] = "cannot be checked in full"};
    // For each verdict, the words for one case and for several.
    static const char *const words[SC_VERDICTS][2] = {
        [SC_MATCHES] = {"matches", "match"},
        [SC_DIFFERS] = {"differs", "differ"},
        [SC_DEFECT] = {"is a known defect", "are known defects"},
        [SC_NOT_MEASURED] = {"is not measured", "are not measured"},
        [SC_UNREADABLE] = {"is an error", "are errors"}};
    g_autoptr(GString) counts = g_string_new("");
    for (sc_verdict verdict = 0; verdict < SC_VERDICTS; verdict++) {
        size_t count = sc_report_count(report, verdict);
        if (count == 0)
            continue;
        if (counts->len)
            g_string_append_printf(counts, ", %zu %s", count, words[verdict][count > 1]);
        else
            g_string_printf(counts, "%zu case%s %s", count, count > 1 ? "s" : "",
                            words[verdict][count > 1]);
    }
    add_line(lines, "%s %s: %s. Evidence: %s.", report->items[0]->save,
             outcomes[sc_report_exit_code(report, strict)], counts->str, evidence_name(report));
}

static bool shares_a_line(const sc_report *report, const sc_case *judged) {
    return report->count > MOST_CASES && judged->verdict == SC_MATCHES && !judged->summary &&
           judged->findings.count == 0;
}

static int longest_verdict(const sc_report *report) {
    size_t longest = 0;
    for (size_t i = 0; i < report->count; i++)
        longest = MAX(longest, strlen(sc_verdict_names[report->items[i]->verdict]));
    return (int)longest;
}

static int longest_name(const sc_report *report) {
    size_t longest = 0;
    for (size_t i = 0; i < report->count; i++) {
        size_t length = strlen(short_name(report->items[i]));
        if (length <= WIDEST_NAME)
            longest = MAX(longest, length);
    }
    return (int)longest;
}

static void add_cases(GPtrArray *lines, const sc_report *report) {
    int verdict_width = longest_verdict(report), name_width = longest_name(report);
    g_autoptr(GString) shared = g_string_new("");
    for (size_t i = 0; i < report->count; i++) {
        const sc_case *judged = report->items[i];
        if (shares_a_line(report, judged)) {
            g_string_append_printf(shared, "%s%s", shared->len ? ", " : "", short_name(judged));
            continue;
        }
        g_autofree char *summary = sc_case_summary(judged);
        add_line(lines, "  %-*s  %-*s  %s", verdict_width, sc_verdict_names[judged->verdict],
                 name_width, short_name(judged), summary);
    }
    if (shared->len)
        add_line(lines, "  %-*s  %s", verdict_width, sc_verdict_names[SC_MATCHES], shared->str);
}

// A case that differs and has no findings of its own has its first difference as one.
static size_t count_findings(const sc_case *judged) {
    if (judged->findings.count)
        return judged->findings.count;
    return judged->verdict != SC_MATCHES && judged->differences.count > 0;
}

// Shares out room for findings among the cases that differ, or among the others. They take turns,
// so that a case with many findings does not hide another. Returns the room that is left.
static size_t share_room(const sc_report *report, bool differing, size_t room, size_t *shown) {
    for (size_t round = 0; round < MOST_FINDINGS; round++) {
        for (size_t i = 0; i < report->count && room > 0; i++) {
            const sc_case *judged = report->items[i];
            if ((judged->verdict == SC_DIFFERS) == differing && shown[i] < count_findings(judged)) {
                shown[i]++;
                room--;
            }
        }
    }
    return room;
}

static void add_findings_of(GPtrArray *lines, const sc_case *judged, size_t count) {
    for (size_t i = 0; i < count; i++) {
        g_autofree char *text = judged->findings.count
                                    ? g_strdup(judged->findings.items[i])
                                    : sc_difference_text(&judged->differences.items[0]);
        add_line(lines, "  %s: %s", short_name(judged), text);
    }
}

// Adds, under a heading, the findings that were given room among the cases that differ, or among
// the others.
static void add_section(GPtrArray *lines, const sc_report *report, bool differing,
                        const size_t *shown) {
    bool has_heading = false;
    for (size_t i = 0; i < report->count; i++) {
        if ((report->items[i]->verdict == SC_DIFFERS) != differing || shown[i] == 0)
            continue;
        if (!has_heading) {
            g_ptr_array_add(lines, g_strdup(""));
            g_ptr_array_add(lines, g_strdup(differing ? "What is wrong:" : "Also found:"));
        }
        has_heading = true;
        add_findings_of(lines, report->items[i], shown[i]);
    }
}

static void add_findings(GPtrArray *lines, const sc_report *report) {
    g_autofree size_t *shown = g_new0(size_t, report->count);
    share_room(report, false, share_room(report, true, MOST_FINDINGS, shown), shown);
    add_section(lines, report, true, shown);
    add_section(lines, report, false, shown);
    size_t hidden = 0;
    for (size_t i = 0; i < report->count; i++)
        hidden += count_findings(report->items[i]) - shown[i];
    if (hidden)
        add_line(lines, "  and %zu more, which --verbose lists", hidden);
}

static void add_command(GPtrArray *lines, const sc_report *report) {
    for (size_t i = 0; i < report->count; i++) {
        const sc_case *judged = report->items[i];
        if (judged->verdict != SC_DIFFERS || !judged->reproduce)
            continue;
        g_ptr_array_add(lines, g_strdup(""));
        add_line(lines, "reproduce: %s", judged->reproduce);
        return;
    }
}

GPtrArray *sc_brief_report(const sc_report *report, bool strict) {
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    add_verdict(lines, report, strict);
    g_ptr_array_add(lines, g_strdup(""));
    add_cases(lines, report);
    add_findings(lines, report);
    add_command(lines, report);
    return lines;
}
