// Bedrock's two encodings of NBT. Files are little-endian. The network's form is too, but has
// varints for lengths, ints and longs.
#pragma once

#include "sim/data/nbt.h"

// One of those encodings.
typedef enum { SC_FILE_NBT, SC_NETWORK_NBT } sc_bedrock_encoding;

// Reads the root compound at the cursor and moves past it, or returns NULL. The arena owns all of
// the tree.
const sc_nbt *sc_bedrock_nbt_read(sc_arena *arena, sc_cursor *cursor, sc_bedrock_encoding encoding,
                                  sc_error *error);

// Appends the lowest `width` bytes of a number, the lowest first.
static inline void sc_put_little_endian(GString *out, uint64_t value, size_t width) {
    value = GUINT64_TO_LE(value);
    sc_put_bytes(out, &value, width);
}
