// Java's modified UTF-8, in which NBT stores its strings.
//
// It differs from UTF-8 in two ways: U+0000 is the two bytes C0 80, and a character past U+FFFF is
// its two UTF-16 surrogates, of three bytes each. In memory simctl keeps text as UTF-8. Only what a
// C string or UTF-8 cannot hold stays in Java's form: U+0000, and a surrogate without its partner.
#pragma once

#include <glib.h>

#define SC_MODIFIED_NUL "\xC0\x80"

// The most that the two bytes of a string's length can say.
enum { SC_MAX_NBT_TEXT_BYTES = 65535 };

// Appends the stored form of a text. As in Java, a byte that is not UTF-8 becomes U+FFFD.
void sc_modified_utf8_encode(GString *out, const char *text);

// How many bytes that takes.
size_t sc_modified_utf8_length(const char *text);

// Appends the text that those bytes store. Plain UTF-8, which other tools write, is read too.
void sc_modified_utf8_decode(GString *out, const char *bytes, size_t size);

// Orders two texts by their stored bytes.
int sc_modified_utf8_compare(const char *a, const char *b);

// Whether the bytes are the same in both forms because they are ASCII, as nearly all are.
static inline gboolean sc_is_plain_ascii(const char *bytes, size_t size) {
    guint8 odd = 0;
    for (size_t i = 0; i < size; i++)
        odd |= (guint8)bytes[i] | (guint8)(bytes[i] - 1);
    return odd < 0x80;
}
