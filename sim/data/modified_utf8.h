// Java's modified UTF-8, in which NBT stores its strings.
//
// It differs from UTF-8 in two ways: U+0000 is the two bytes C0 80, and a character past U+FFFF is
// its two UTF-16 surrogates, of three bytes each. In memory simctl keeps text as UTF-8. Only what a
// C string or UTF-8 cannot hold stays in Java's form: U+0000, and a surrogate without its partner.
#pragma once

#include <glib.h>

// These bytes stand for U+0000, both in NBT and in simctl's strings.
#define SC_MODIFIED_NUL "\xC0\x80"

// NBT stores a string's length in two bytes, so none can be longer than this.
enum { SC_MAX_NBT_TEXT_BYTES = 65535 };

// Appends the stored form of a text. As in Java, a byte that is not UTF-8 becomes U+FFFD.
void sc_modified_utf8_encode(GString *out, const char *text);

// Returns the number of bytes in the stored form of a text.
size_t sc_modified_utf8_length(const char *text);

// Appends the text that those bytes store. Plain UTF-8, which other tools write, is read too.
void sc_modified_utf8_decode(GString *out, const char *bytes, size_t size);

// Orders two texts by their stored bytes.
int sc_modified_utf8_compare(const char *a, const char *b);

// Returns whether every byte is from 1 to 127, so that both forms are the same. Nearly all texts
// are like that.
static inline gboolean sc_is_plain_ascii(const char *bytes, size_t size) {
    guint8 merged = 0;
    for (size_t i = 0; i < size; i++)
        // The top bit is set by a byte from 128 up, or by a zero that wraps round.
        merged |= (guint8)bytes[i] | (guint8)(bytes[i] - 1);
    return merged < 0x80;
}
