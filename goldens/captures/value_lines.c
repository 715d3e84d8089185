#include "goldens/captures/value_lines.h"

#include <errno.h>

sc_value_lines sc_value_lines_start(const sc_capture *capture) {
    return (sc_value_lines){.capture = capture,
                            .lines = sc_lines_of(capture->text->str, capture->text->len),
                            .line = g_string_new("")};
}

bool sc_value_lines_next(sc_value_lines *in) {
    g_free(g_steal_pointer(&in->key));
    while (!sc_failed(in->capture->error) && sc_next_line(&in->lines, in->line)) {
        if (in->line->str[0] == '[')
            continue;
        size_t length = strcspn(in->line->str, " \t");
        in->key = g_ascii_strdown(in->line->str, (gssize)length);
        in->value = in->line->str + length + strspn(in->line->str + length, " \t");
        return true;
    }
    g_string_free(in->line, true);
    return false;
}

bool sc_value_lines_fail(const sc_value_lines *in, const char *expected) {
    return sc_fail(in->capture->error, "%s:%d: expected %s", in->capture->path, in->lines.number,
                   expected);
}

GHashTable *sc_value_table(const sc_capture *capture, const char *prefix) {
    GHashTable *table = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (sc_value_lines in = sc_value_lines_start(capture); sc_value_lines_next(&in);)
        if (g_str_has_prefix(in.key, prefix))
            g_hash_table_insert(table, g_strdup(in.key), g_strdup(in.value));
    return table;
}

// These two read one field, and return the rest of the text, or NULL if the field does not fit.
static const char *take_number(const char *text, int64_t *number) {
    char *end;
    *number = g_ascii_strtoll(text, &end, 10);
    return end == text || errno == ERANGE ? NULL : end;
}

static const char *take_word(const char *text, char stop, sc_word *word) {
    size_t length = strcspn(text, (char[]){stop, '\0'});
    if (length >= sizeof word->text)
        return NULL;
    g_strlcpy(word->text, text, length + 1);
    return text + length;
}

bool sc_match_format(const char *text, const char *format, ...) {
    va_list fields;
    va_start(fields, format);
    for (; text && *format; format++) {
        if (*format == '#')
            text = take_number(text, va_arg(fields, int64_t *));
        else if (*format == '*')
            text = take_word(text, format[1], va_arg(fields, sc_word *));
        else
            text = *text == *format ? text + 1 : NULL;
    }
    va_end(fields);
    return text && *text == '\0';
}

bool sc_starts_with_any(const char *text, const char *const *prefixes) {
    while (*prefixes && g_ascii_strncasecmp(text, *prefixes, strlen(*prefixes)) != 0)
        prefixes++;
    return *prefixes != NULL;
}

void sc_check_values(const sc_capture *capture, const char *const *skipped, sc_value_source *source,
                     void *context) {
    sc_case *judged = sc_report_add(capture->report, SC_BY_VANILLA, "%s: values", capture->path);
    sc_tally tally = {.unit = "values"};
    g_autoptr(GString) actual = g_string_new("");
    for (sc_value_lines in = sc_value_lines_start(capture); sc_value_lines_next(&in);) {
        if (skipped && sc_starts_with_any(in.key, skipped))
            continue;
        if (!source(context, in.key, actual)) {
            sc_value_lines_fail(&in, "a key of this kind of capture");
            continue;
        }
        tally.compared++;
        if (g_ascii_strcasecmp(in.value, actual->str) == 0)
            continue;
        tally.differ++;
        if (tally.differ <= SC_MAX_DIFFERENCES)
            sc_case_add_difference(judged,
                                   (sc_difference){.subject = sc_case_text(judged, "%s (line %d)",
                                                                           in.key, in.lines.number),
                                                   .expected = in.value,
                                                   .actual = actual->str});
    }
    SC_PUSH(judged->tallies, tally);
    sc_capture_finish_case(capture, judged);
    if (!sc_failed(capture->error))
        return;
    // The failure goes into this case, so that it is not reported as a second one.
    sc_case_fail(judged, capture->error);
    *capture->error = (sc_error){0};
}

bool sc_put_whole_number(GString *value, int64_t number) {
    g_string_printf(value, "%" G_GINT64_FORMAT, number);
    return true;
}

bool sc_put_float_bits(GString *value, float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    g_string_printf(value, "%x", bits);
    return true;
}

bool sc_put_double_bits(GString *value, double number) {
    guint64 bits;
    memcpy(&bits, &number, sizeof bits);
    g_string_printf(value, "%" G_GINT64_MODIFIER "x", bits);
    return true;
}
