#include "sim/data/modified_utf8.h"

#include <string.h>

enum {
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00,
    LAST_SURROGATE = 0xDFFF,
    REPLACEMENT = 0xFFFD,
    PAST_UTF16_UNIT = 0x10000,
};

// Reads one character or one surrogate, in either form, and moves `next` past it.
static gunichar read_code_point(const char **next, const char *end) {
    const guint8 *bytes = (const guint8 *)*next;
    gssize left = end - *next;
    if (bytes[0] == 0 || (left >= 2 && memcmp(bytes, SC_MODIFIED_NUL, 2) == 0)) {
        *next += bytes[0] == 0 ? 1 : 2;
        return 0;
    }
    // A surrogate has these three bytes, which GLib would refuse.
    if (left >= 3 && bytes[0] == 0xED && (bytes[1] & 0xE0) == 0xA0 && (bytes[2] & 0xC0) == 0x80) {
        *next += 3;
        return 0xD000 | (bytes[1] & 0x3FU) << 6 | (bytes[2] & 0x3FU);
    }
    gunichar point = g_utf8_get_char_validated(*next, left);
    if (!g_unichar_validate(point)) {
        ++*next;
        return REPLACEMENT;
    }
    *next += g_utf8_skip[bytes[0]];
    return point;
}

static void append_code_point(GString *out, gunichar point) {
    if (point == 0)
        g_string_append(out, SC_MODIFIED_NUL);
    else
        g_string_append_unichar(out, point);
}

void sc_modified_utf8_encode(GString *out, const char *text) {
    for (const char *end = text + strlen(text); text < end;) {
        gunichar point = read_code_point(&text, end);
        if (point >= PAST_UTF16_UNIT) {
            append_code_point(out, HIGH_SURROGATE + ((point - PAST_UTF16_UNIT) >> 10));
            point = LOW_SURROGATE + (point & 0x3FF);
        }
        append_code_point(out, point);
    }
}

size_t sc_modified_utf8_length(const char *text) {
    size_t size = strlen(text);
    if (sc_is_plain_ascii(text, size))
        return size;
    g_autoptr(GString) stored = g_string_new("");
    sc_modified_utf8_encode(stored, text);
    return stored->len;
}

void sc_modified_utf8_decode(GString *out, const char *bytes, size_t size) {
    for (const char *end = bytes + size; bytes < end;) {
        gunichar point = read_code_point(&bytes, end);
        const char *after = bytes;
        gunichar low = point >= HIGH_SURROGATE && point < LOW_SURROGATE && after < end
                           ? read_code_point(&after, end)
                           : 0;
        if (low >= LOW_SURROGATE && low <= LAST_SURROGATE) {
            point = PAST_UTF16_UNIT + ((point - HIGH_SURROGATE) << 10) + low - LOW_SURROGATE;
            bytes = after;
        }
        append_code_point(out, point);
    }
}

int sc_modified_utf8_compare(const char *a, const char *b) {
    while (*a && *a == *b && (guint8)*a < 0x80) {
        a++;
        b++;
    }
    if ((guint8)*a < 0x80 || (guint8)*b < 0x80)
        return (guint8)*a - (guint8)*b;
    g_autoptr(GString) first = g_string_new("");
    g_autoptr(GString) second = g_string_new("");
    sc_modified_utf8_encode(first, a);
    sc_modified_utf8_encode(second, b);
    return strcmp(first->str, second->str);
}
