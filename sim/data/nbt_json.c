#include "sim/data/nbt_json.h"

#include <math.h>

// cJSON is of no use here: it would round a 64-bit number, and cannot hold a U+0000.
static void put_text(GString *out, const char *text) {
    g_string_append_c(out, '"');
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
        // The two things that simctl keeps in Java's form: see modified_utf8.h.
        bool is_nul = byte[0] == 0xC0 && byte[1] == 0x80;
        bool is_surrogate = byte[0] == 0xED && byte[1] >= 0xA0 && byte[2];
        if (is_nul) {
            g_string_append(out, "\\u0000");
            byte += 1;
        } else if (is_surrogate) {
            g_string_append_printf(out, "\\u%04x",
                                   0xD000U | (byte[1] & 63U) << 6 | (byte[2] & 63U));
            byte += 2;
        } else if (*byte < ' ' || *byte == '"' || *byte == '\\') {
            g_string_append_printf(out, "\\u%04x", *byte);
        } else {
            g_string_append_c(out, (char)*byte);
        }
    }
    g_string_append_c(out, '"');
}

static void put_float(GString *out, double value) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (isnan(value)) {
        put_text(out, "NaN");
    } else if (isinf(value)) {
        put_text(out, value > 0 ? "Infinity" : "-Infinity");
    } else {
        g_string_append(out, g_ascii_dtostr(digits, sizeof digits, value));
        if (!strpbrk(digits, ".e"))
            g_string_append(out, ".0");
    }
}

static void put_tag(GString *out, const sc_nbt *tag);

static void put_children(GString *out, const sc_nbt *parent) {
    bool is_compound = parent->type == SC_NBT_COMPOUND;
    g_string_append_c(out, is_compound ? '{' : '[');
    SC_NBT_EACH (child, parent) {
        if (is_compound) {
            put_text(out, child->name);
            g_string_append_c(out, ':');
        }
        put_tag(out, child);
        if (child->next)
            g_string_append_c(out, ',');
    }
    g_string_append_c(out, is_compound ? '}' : ']');
}

static void put_tag(GString *out, const sc_nbt *tag) {
    if (tag->type <= SC_NBT_LONG) {
        g_string_append_printf(out, "%" G_GINT64_FORMAT, tag->integer);
    } else if (sc_nbt_is_number(tag)) {
        put_float(out, sc_nbt_number(tag));
    } else if (tag->type == SC_NBT_STRING) {
        put_text(out, tag->text);
    } else if (sc_nbt_is_array(tag->type)) {
        g_string_append_c(out, '[');
        for (uint32_t i = 0; i < tag->count; i++)
            g_string_append_printf(out, "%s%" G_GINT64_FORMAT, i ? "," : "",
                                   sc_nbt_element(tag, i));
        g_string_append_c(out, ']');
    } else {
        put_children(out, tag);
    }
}

char *sc_nbt_to_json(const sc_nbt *tag) {
    if (!tag)
        return g_strdup("[]");
    GString *out = g_string_new("");
    put_tag(out, tag);
    return g_string_free(out, false);
}
