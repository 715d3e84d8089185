// Fields of binary formats, which are big-endian as the game's are. A GString is the byte buffer.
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

static inline uint64_t sc_load_big(const uint8_t *bytes, size_t width) {
    uint64_t value = 0;
    memcpy((uint8_t *)&value + sizeof value - width, bytes, width);
    return GUINT64_FROM_BE(value);
}

static inline void sc_store_big(uint8_t *bytes, uint64_t value, size_t width) {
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

// They must not lie in the buffer.
static inline void sc_put_bytes(GString *out, const void *bytes, size_t size) {
    if (size > 0)
        memcpy(sc_put_space(out, size), bytes, size);
}

static inline void sc_put_text(GString *out, const char *text) {
    sc_put_bytes(out, text, strlen(text));
}

// For text that is hashed, where printf would take longer than the hashing.
static inline void sc_put_unsigned(GString *out, uint64_t number) {
    size_t length = 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10)
        length++;
    for (uint8_t *digits = sc_put_space(out, length); length > 0; number /= 10)
        digits[--length] = (uint8_t)('0' + number % 10);
}

static inline void sc_put_decimal(GString *out, int32_t number) {
    sc_put_unsigned(number < 0 ? g_string_append_c(out, '-') : out, (uint64_t)ABS((int64_t)number));
}

static inline void sc_put_big(GString *out, uint64_t value, size_t width) {
    sc_store_big(sc_put_space(out, width), value, width);
}

// NULL past the end.
static inline const uint8_t *sc_take_bytes(sc_cursor *cursor, size_t size) {
    if (cursor->overran || size > cursor->size - cursor->offset) {
        cursor->overran = true;
        return NULL;
    }
    cursor->offset += size;
    return cursor->bytes + cursor->offset - size;
}

static inline uint64_t sc_take_big(sc_cursor *cursor, size_t width) {
    const uint8_t *bytes = sc_take_bytes(cursor, width);
    return bytes ? sc_load_big(bytes, width) : 0;
}

static inline sc_cursor sc_cursor_over(const GString *buffer) {
    return (sc_cursor){.bytes = (const uint8_t *)buffer->str, .size = buffer->len};
}
