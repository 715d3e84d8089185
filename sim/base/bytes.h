// Reading and writing the fields of binary formats, which are big-endian as the game's are. A
// GString is the byte buffer.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// A bounded read position. Reading past the end gives zeros and sets `overran`.
typedef struct {
    const uint8_t *bytes;
    size_t size, offset;
    bool overran;
} sc_cursor;

// Reads an unsigned number of `width` bytes, at most 8.
static inline uint64_t sc_load_big_endian(const uint8_t *bytes, size_t width) {
    uint64_t value = 0;
    memcpy((uint8_t *)&value + sizeof value - width, bytes, width);
    return GUINT64_FROM_BE(value);
}

// Writes the lowest `width` bytes of a number.
static inline void sc_store_big_endian(uint8_t *bytes, uint64_t value, size_t width) {
    value = GUINT64_TO_BE(value);
    memcpy(bytes, (uint8_t *)&value + sizeof value - width, width);
}

// Lengthens the buffer and returns the new part, for the caller to fill.
static inline uint8_t *sc_put_space(GString *out, size_t size) {
    if (G_LIKELY(size < out->allocated_len - out->len))
        out->str[out->len += size] = '\0';
    else
        g_string_set_size(out, out->len + size);
    return (uint8_t *)out->str + out->len - size;
}

// Appends bytes. They must not lie in the buffer itself, which may move.
static inline void sc_put_bytes(GString *out, const void *bytes, size_t size) {
    if (size > 0)
        memcpy(sc_put_space(out, size), bytes, size);
}

// Appends a string without its terminator.
static inline void sc_put_text(GString *out, const char *text) {
    sc_put_bytes(out, text, strlen(text));
}

// Appends a number in decimal. This is for text that is hashed, where printf would take longer than
// the hashing.
static inline void sc_put_unsigned(GString *out, uint64_t number) {
    size_t length = 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10)
        length++;
    for (uint8_t *digits = sc_put_space(out, length); length > 0; number /= 10)
        digits[--length] = (uint8_t)('0' + number % 10);
}

// Appends a signed number in decimal.
static inline void sc_put_decimal(GString *out, int32_t number) {
    if (number < 0)
        g_string_append_c(out, '-');
    sc_put_unsigned(out, (uint64_t)ABS((int64_t)number));
}

// Appends the lowest `width` bytes of a number.
static inline void sc_put_big_endian(GString *out, uint64_t value, size_t width) {
    sc_store_big_endian(sc_put_space(out, width), value, width);
}

// Returns the next `size` bytes and moves past them, or returns NULL if too few are left.
static inline const uint8_t *sc_take_bytes(sc_cursor *cursor, size_t size) {
    if (cursor->overran || size > cursor->size - cursor->offset) {
        cursor->overran = true;
        return NULL;
    }
    cursor->offset += size;
    return cursor->bytes + cursor->offset - size;
}

// Reads the next unsigned number of `width` bytes, or returns 0 if too few are left.
static inline uint64_t sc_take_big_endian(sc_cursor *cursor, size_t width) {
    const uint8_t *bytes = sc_take_bytes(cursor, width);
    return bytes ? sc_load_big_endian(bytes, width) : 0;
}

// Returns a cursor at the start of a buffer, which must not change while it is read.
static inline sc_cursor sc_cursor_over(const GString *buffer) {
    return (sc_cursor){.bytes = (const uint8_t *)buffer->str, .size = buffer->len};
}
