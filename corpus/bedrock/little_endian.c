// The bytes are rewritten in Java's encoding, and sc_nbt_read then builds the tree. That keeps
// other encodings out of the reader of chunks, whose speed matters.
#include "corpus/bedrock/little_endian.h"

typedef struct {
    sc_cursor *in;
    bool has_varints;
    GString *out;
    size_t tags;
    sc_error *error;
} transcoder;

static bool refuse(transcoder *self, const char *cause) {
    return sc_fail(self->error, "NBT byte %zu: %s", self->in->offset, cause);
}

static uint64_t take_fixed(transcoder *self, size_t width) {
    // In an unoptimised build the macro evaluates its argument more than once.
    uint64_t swapped = sc_take_big_endian(self->in, width);
    return GUINT64_SWAP_LE_BE(swapped) >> (64 - 8 * width);
}

// A varint has seven bits in each byte, the lowest first. The top bit says that another follows.
static uint64_t take_varint(transcoder *self) {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        uint64_t byte = take_fixed(self, 1);
        value |= (byte & 127) << shift;
        if (byte < 128)
            return value;
    }
    refuse(self, "a varint is too long");
    return 0;
}

// Copies a number and returns its bits. A signed varint has its sign in the lowest bit.
static uint64_t copy_number(transcoder *self, sc_nbt_type type) {
    bool is_varint = self->has_varints && (type == SC_NBT_INT || type == SC_NBT_LONG);
    uint64_t value = is_varint ? take_varint(self) : take_fixed(self, sc_nbt_width(type));
    if (is_varint)
        value = value >> 1 ^ -(value & 1);
    sc_put_big_endian(self->out, value, sc_nbt_width(type));
    return value;
}

static void copy_text(transcoder *self) {
    uint64_t length = self->has_varints ? take_varint(self) : take_fixed(self, 2);
    if (length > SC_MAX_NBT_TEXT_BYTES)
        refuse(self, "a text is longer than 65,535 bytes");
    const uint8_t *bytes = sc_take_bytes(self->in, length);
    sc_put_big_endian(self->out, length, 2);
    if (bytes)
        sc_put_bytes(self->out, bytes, length);
}

static bool can_go_on(transcoder *self) {
    if (self->in->overran)
        refuse(self, "the data ends inside a tag");
    return !sc_failed(self->error);
}

static void copy_payload(transcoder *self, uint64_t type, int depth);

static void copy_elements(transcoder *self, uint64_t type, int depth) {
    int32_t count = (int32_t)copy_number(self, SC_NBT_INT);
    for (int32_t i = 0; i < count && can_go_on(self); i++)
        copy_payload(self, type, depth + 1);
}

static void copy_array(transcoder *self, sc_nbt_type element) {
    uint32_t count = (uint32_t)copy_number(self, SC_NBT_INT);
    for (uint32_t i = 0; i < count && can_go_on(self); i++)
        copy_number(self, element);
}

static void copy_compound(transcoder *self, int depth) {
    for (uint64_t type; can_go_on(self) && (type = copy_number(self, SC_NBT_BYTE)) != SC_NBT_END;) {
        copy_text(self);
        copy_payload(self, type, depth + 1);
    }
}

static void copy_payload(transcoder *self, uint64_t type, int depth) {
    if (depth > SC_NBT_MAX_DEPTH)
        refuse(self, "nested deeper than 512");
    if (++self->tags > SC_NBT_MAX_TAGS)
        refuse(self, "more than 4,194,304 tags");
    if (type == SC_NBT_END || type > SC_NBT_LONG_ARRAY)
        refuse(self, "unknown tag type");
    if (sc_failed(self->error))
        return;
    switch (type) {
    case SC_NBT_STRING: copy_text(self); break;
    case SC_NBT_LIST: copy_elements(self, copy_number(self, SC_NBT_BYTE), depth); break;
    case SC_NBT_COMPOUND: copy_compound(self, depth); break;
    case SC_NBT_BYTE_ARRAY: copy_array(self, SC_NBT_BYTE); break;
    case SC_NBT_INT_ARRAY: copy_array(self, SC_NBT_INT); break;
    case SC_NBT_LONG_ARRAY: copy_array(self, SC_NBT_LONG); break;
    default: copy_number(self, (sc_nbt_type)type);
    }
}

const sc_nbt *sc_bedrock_nbt_read(sc_arena *arena, sc_cursor *cursor, sc_bedrock_encoding encoding,
                                  sc_error *error) {
    g_autoptr(GString) big_endian = g_string_new("");
    transcoder self = {cursor, encoding == SC_NETWORK_NBT, big_endian, 0, error};
    if (copy_number(&self, SC_NBT_BYTE) != SC_NBT_COMPOUND)
        refuse(&self, "the root is not a compound");
    copy_text(&self);
    copy_payload(&self, SC_NBT_COMPOUND, 0);
    const sc_nbt *root = can_go_on(&self) ? sc_nbt_read(arena, big_endian, error) : NULL;
    // The tree's arrays point into these bytes.
    sc_arena_own(arena, g_string_free(g_steal_pointer(&big_endian), false));
    return root;
}
