#include "sim/base/lines.h"

sc_lines sc_lines_of(const char *text, size_t size) {
    bool has_mark = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0;
    return (sc_lines){text + (has_mark ? 3 : 0), text + size, 0};
}

static const char *past_line_end(const char *at, const char *end) {
    if (end - at >= 2 && at[0] == '\r' && at[1] == '\n')
        return at + 2;
    return at < end ? at + 1 : at;
}

bool sc_next_line(sc_lines *lines, GString *line) {
    while (lines->next < lines->end) {
        const char *first = lines->next, *last = first;
        while (last < lines->end && *last != '\n' && *last != '\r')
            last++;
        lines->next = past_line_end(last, lines->end);
        lines->number++;
        while (first < last && g_ascii_isspace(*first))
            first++;
        while (first < last && g_ascii_isspace(last[-1]))
            last--;
        g_string_append_len(g_string_truncate(line, 0), first, last - first);
        if (line->len)
            return true;
    }
    return false;
}

bool sc_check_no_zero_bytes(const GString *line, sc_error *error) {
    if (strlen(line->str) != line->len)
        return sc_fail(error, "it holds zero bytes, so the file is damaged or is not UTF-8");
    return true;
}
