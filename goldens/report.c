#include "goldens/report.h"

#include "sim/data/identifier.h"

const char *const sc_verdict_names[SC_VERDICTS] = {"match", "differs", "defect", "not measured",
                                                   "error"};
const char *const sc_evidence_names[SC_EVIDENCE_KINDS] = {
    "vanilla", "patched vanilla", "other implementation", "authored rule", "previous run"};

G_GNUC_PRINTF(2, 0)
static const char *format_text(sc_case *judged, const char *format, va_list arguments) {
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return sc_arena_text(&judged->arena, valid);
}

const char *sc_case_text(sc_case *judged, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_text(judged, format, arguments);
    va_end(arguments);
    return text;
}

sc_case *sc_report_add(sc_report *report, sc_evidence evidence, const char *name_format, ...) {
    sc_case *judged = g_new(sc_case, 1);
    *judged = (sc_case){
        .evidence = evidence, .verdict = SC_NOT_MEASURED, .reason = "there was nothing to compare"};
    SC_OWN(&judged->arena, judged->differences);
    SC_OWN(&judged->arena, judged->tallies);
    SC_OWN(&judged->arena, judged->pairs);
    SC_OWN(&judged->arena, judged->notes);
    SC_OWN(&judged->arena, judged->findings);
    va_list arguments;
    va_start(arguments, name_format);
    judged->name = format_text(judged, name_format, arguments);
    va_end(arguments);
    SC_PUSH(*report, judged);
    return judged;
}

void sc_case_free(sc_case *judged) {
    cJSON_Delete(judged->map);
    cJSON_Delete(judged->ticks);
    cJSON_Delete(judged->details);
    sc_arena_free(&judged->arena);
    g_free(judged);
}

void sc_report_clear(sc_report *report) {
    for (size_t i = 0; i < report->count; i++)
        sc_case_free(report->items[i]);
    SC_LIST_FREE(*report);
    cJSON_Delete(report->replay);
    *report = (sc_report){0};
}

void sc_report_free(sc_report *report) {
    if (report)
        sc_report_clear(report);
    g_free(report);
}

// A replay succeeds even if it has nothing to judge. A comparison must have measured something.
sc_exit_code sc_report_result(const sc_report *report) {
    return report->replay ? sc_report_failure_code(report, false)
                          : sc_report_exit_code(report, false);
}

size_t sc_report_count(const sc_report *report, sc_verdict verdict) {
    size_t count = 0;
    for (size_t i = 0; i < report->count; i++)
        count += report->items[i]->verdict == verdict;
    return count;
}

// Ranks the cases from harmless to worst. A declared case ranks below a match, so it is the worst
// only in a report that has nothing else.
static int severity_of(const sc_case *judged) {
    static const int severities[SC_VERDICTS] = {[SC_MATCHES] = 1,
                                                [SC_DEFECT] = 2,
                                                [SC_NOT_MEASURED] = 3,
                                                [SC_DIFFERS] = 4,
                                                [SC_UNREADABLE] = 5};
    return judged->is_declared ? 0 : severities[judged->verdict];
}

sc_case *sc_report_worst(const sc_report *report, size_t first) {
    sc_case *worst = NULL;
    for (size_t i = first; i < report->count; i++)
        if (!worst || severity_of(report->items[i]) > severity_of(worst))
            worst = report->items[i];
    return worst;
}

sc_exit_code sc_report_exit_code(const sc_report *report, bool strict) {
    const sc_case *worst = sc_report_worst(report, 0);
    if (sc_report_count(report, SC_UNREADABLE))
        return SC_EXIT_BAD_INPUT;
    if (sc_report_count(report, SC_DIFFERS) || (strict && sc_report_count(report, SC_DEFECT)))
        return SC_EXIT_DIFFERS;
    bool is_all_measured = worst && worst->verdict != SC_NOT_MEASURED &&
                           !(strict && sc_report_count(report, SC_NOT_MEASURED));
    return is_all_measured ? SC_EXIT_OK : SC_EXIT_NOT_MEASURED;
}

sc_exit_code sc_report_failure_code(const sc_report *report, bool strict) {
    const sc_case *worst = sc_report_worst(report, 0);
    if (!worst || (worst->is_declared && !strict))
        return SC_EXIT_OK;
    return sc_report_exit_code(report, strict);
}

const char *sc_case_evidence_name(const sc_case *judged) {
    return sc_case_was_measured(judged) ? sc_evidence_names[judged->evidence] : "none";
}

void sc_case_add_difference(sc_case *judged, sc_difference difference) {
    if (judged->differences.count == SC_MAX_DIFFERENCES)
        return;
    const char **texts[] = {&difference.stage, &difference.dimension, &difference.subject,
                            &difference.expected, &difference.actual};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        if (*texts[i])
            *texts[i] = sc_case_text(judged, "%s", *texts[i]);
    SC_PUSH(judged->differences, difference);
}

void sc_case_decide_verdict(sc_case *judged) {
    int64_t compared = 0, differ = 0;
    for (size_t i = 0; i < judged->tallies.count; i++) {
        compared += judged->tallies.items[i].compared;
        differ += judged->tallies.items[i].differ;
    }
    if (compared == 0)
        return;
    judged->verdict = differ ? SC_DIFFERS : SC_MATCHES;
    judged->reason = NULL;
}

void sc_case_fail(sc_case *judged, const sc_error *error) {
    judged->verdict = error->kind == SC_UNSUPPORTED ? SC_NOT_MEASURED : SC_UNREADABLE;
    judged->reason = sc_case_text(judged, "%s", error->message);
}

sc_difference sc_difference_at(const char *dimension, sc_pos pos) {
    return (sc_difference){.has_chunk = true,
                           .has_section = true,
                           .has_pos = true,
                           .dimension = dimension,
                           .chunk = sc_chunk_of(pos),
                           .section_y = pos.y >> 4,
                           .pos = pos};
}

void sc_append_argument(GString *command, const char *argument) {
    bool is_plain = *argument != '\0';
    for (const char *c = argument; *c; c++)
        is_plain &= g_ascii_isalnum(*c) || strchr("_-./:,", *c);
    g_autofree char *word = is_plain ? g_strdup(argument) : g_shell_quote(argument);
    g_string_append(g_string_append_c(command, ' '), word);
}

void sc_append_chunk_flags(GString *command, const sc_difference *difference) {
    if (!difference->has_chunk)
        return;
    sc_chunk_pos chunk = difference->chunk;
    sc_append_argument(g_string_append(command, " --dimension"),
                       sc_short_name(difference->dimension));
    g_string_append_printf(command, " --area %d,%d:%d,%d", chunk.x, chunk.z, chunk.x, chunk.z);
}
