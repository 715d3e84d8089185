#include "goldens/report_text.h"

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

GPtrArray *sc_case_details(const sc_case *judged) {
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    if (judged->reason)
        g_ptr_array_add(lines, g_strdup(judged->reason));
    for (size_t i = 0; i < judged->findings.count; i++)
        g_ptr_array_add(lines, g_strdup(judged->findings.items[i]));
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

char *sc_case_heading(const sc_case *judged) {
    const char *verdict = sc_verdict_names[judged->verdict];
    if (!sc_case_was_measured(judged))
        return g_strdup_printf("%s: %s", verdict, judged->name);
    return g_strdup_printf("%s: %s [%s]", verdict, judged->name, sc_case_evidence_name(judged));
}

char *sc_report_text(const sc_report *report) {
    GString *text = g_string_new("");
    for (size_t i = 0; i < report->count; i++) {
        g_autofree char *heading = sc_case_heading(report->items[i]);
        g_autoptr(GPtrArray) details = sc_case_details(report->items[i]);
        g_string_append_printf(text, "%s\n", heading);
        for (guint line = 0; line < details->len; line++)
            g_string_append_printf(text, "  %s\n", (char *)details->pdata[line]);
    }
    return g_string_free(text, false);
}
