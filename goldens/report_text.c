#include "goldens/report_text.h"

char *sc_difference_text(const sc_difference *difference) {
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
    g_string_append_printf(text, ": expected %s, actual %s", difference->expected,
                           difference->actual);
    return g_string_free(text, false);
}

sc_count_text sc_format_count(int64_t count) {
    char digits[sizeof(sc_count_text)];
    int length = g_snprintf(digits, sizeof digits, "%" G_GINT64_FORMAT, count), used = 0;
    sc_count_text result = {0};
    for (int i = 0; i < length; i++) {
        if (i > 0 && g_ascii_isdigit(digits[i - 1]) && (length - i) % 3 == 0)
            result.text[used++] = ',';
        result.text[used++] = digits[i];
    }
    return result;
}

// If any tally counts a difference, those that count none are left out.
static char *summary_of_tallies(const sc_case *judged) {
    bool has_difference = false;
    for (size_t i = 0; i < judged->tallies.count; i++)
        has_difference |= judged->tallies.items[i].differ > 0;
    GString *text = g_string_new("");
    for (size_t i = 0; i < judged->tallies.count; i++) {
        sc_tally tally = judged->tallies.items[i];
        if (has_difference ? tally.differ == 0 : tally.compared == 0)
            continue;
        g_string_append(text, text->len ? ", " : "");
        if (has_difference)
            g_string_append_printf(text, "%s of ", sc_format_count(tally.differ).text);
        g_string_append_printf(text, "%s %s", sc_format_count(tally.compared).text, tally.unit);
    }
    return g_string_free(text, false);
}

char *sc_case_summary(const sc_case *judged) {
    if (judged->reason)
        return g_strdup(judged->reason);
    return judged->summary ? g_strdup(judged->summary) : summary_of_tallies(judged);
}

GPtrArray *sc_case_details(const sc_case *judged) {
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    if (judged->reason)
        g_ptr_array_add(lines, g_strdup(judged->reason));
    if (judged->summary)
        g_ptr_array_add(lines, g_strdup(judged->summary));
    for (size_t i = 0; i < judged->findings.count; i++)
        g_ptr_array_add(lines, g_strdup(judged->findings.items[i]));
    for (size_t i = 0; i < judged->differences.count; i++) {
        g_autofree char *difference = sc_difference_text(&judged->differences.items[i]);
        g_ptr_array_add(lines, g_strconcat(i ? "also:  " : "first: ", difference, NULL));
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
