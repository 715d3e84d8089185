#include "sim/data/nbt.h"

#include "sim/base/list.h"

size_t sc_nbt_width(sc_nbt_type type) {
    static const uint8_t widths[] = {0, 1, 2, 4, 8, 4, 8, 1, 0, 0, 0, 4, 8};
    return widths[type];
}

typedef struct {
    sc_cursor cursor;
    sc_arena *arena;
    sc_error *error;
    size_t tags;
    bool is_refused;
} reader;

static bool refuse(reader *in, const char *cause) {
    in->is_refused = true;
    return sc_fail(in->error, "NBT byte %zu: %s", in->cursor.offset, cause);
}

static const char *read_text(reader *in) {
    size_t length = sc_take_big_endian(&in->cursor, 2);
    const char *bytes = (const char *)sc_take_bytes(&in->cursor, length);
    if (!bytes)
        return "";
    if (sc_is_plain_ascii(bytes, length))
        return memcpy(sc_arena_alloc(in->arena, length + 1), bytes, length);
    g_autoptr(GString) text = g_string_new("");
    sc_modified_utf8_decode(text, bytes, length);
    if (sc_modified_utf8_length(text->str) > SC_MAX_NBT_TEXT_BYTES)
        refuse(in, "a text is longer than 65,535 bytes of modified UTF-8");
    return sc_arena_text(in->arena, text->str);
}

static sc_nbt *read_tag(reader *in, uint64_t type, const char *name, int depth);

// A list gives its elements' type and their count once. In a compound each child has its own type
// and name, and an end tag follows the last.
static bool read_children(reader *in, sc_nbt *parent, int depth) {
    bool is_list = parent->type == SC_NBT_LIST;
    uint64_t type = sc_take_big_endian(&in->cursor, 1);
    int32_t listed = is_list ? (int32_t)sc_take_big_endian(&in->cursor, 4) : 0;
    sc_nbt **link = &parent->first;
    while (is_list ? (int32_t)parent->count < listed : type != SC_NBT_END) {
        *link = read_tag(in, type, is_list ? "" : read_text(in), depth + 1);
        if (!*link)
            return false;
        link = &(*link)->next;
        parent->count++;
        if (!is_list)
            type = sc_take_big_endian(&in->cursor, 1);
    }
    return true;
}

static bool read_payload(reader *in, sc_nbt *tag, int depth) {
    size_t width = sc_nbt_width(tag->type);
    if (tag->type == SC_NBT_STRING) {
        tag->text = read_text(in);
    } else if (sc_nbt_is_array(tag->type)) {
        tag->count = (uint32_t)sc_take_big_endian(&in->cursor, 4);
        tag->bytes = sc_take_bytes(&in->cursor, tag->count * width);
    } else if (width) {
        // Shifting up and back down extends the sign.
        size_t unused_bits = 64 - 8 * width;
        tag->integer =
            (int64_t)(sc_take_big_endian(&in->cursor, width) << unused_bits) >> unused_bits;
    } else if (!read_children(in, tag, depth)) {
        return false;
    }
    if (in->cursor.overran)
        return refuse(in, "the data ends inside a tag");
    return true;
}

static sc_nbt *read_tag(reader *in, uint64_t type, const char *name, int depth) {
    const char *fault = NULL;
    if (type == SC_NBT_END || type > SC_NBT_LONG_ARRAY)
        fault = "unknown tag type";
    else if (depth > SC_NBT_MAX_DEPTH)
        fault = "nested deeper than 512";
    else if (++in->tags > SC_NBT_MAX_TAGS)
        fault = "more than 4,194,304 tags";
    if (fault) {
        refuse(in, fault);
        return NULL;
    }
    sc_nbt *tag = SC_ARENA_NEW(in->arena, sc_nbt, 1);
    tag->type = (sc_nbt_type)type;
    tag->name = name;
    return read_payload(in, tag, depth) ? tag : NULL;
}

sc_nbt *sc_nbt_read(sc_arena *arena, const GString *data, sc_error *error) {
    reader in = {.cursor = sc_cursor_over(data), .arena = arena, .error = error};
    if (sc_take_big_endian(&in.cursor, 1) != SC_NBT_COMPOUND) {
        refuse(&in, "the root is not a compound");
        return NULL;
    }
    sc_nbt *root = read_tag(&in, SC_NBT_COMPOUND, read_text(&in), 0);
    return in.is_refused ? NULL : root;
}

sc_nbt *sc_nbt_copy(sc_arena *arena, const sc_nbt *tag) {
    if (!tag)
        return NULL;
    sc_nbt *copy = sc_arena_copy(arena, tag, sizeof *tag);
    copy->name = sc_arena_text(arena, tag->name);
    copy->next = NULL;
    if (tag->type == SC_NBT_STRING)
        copy->text = sc_arena_text(arena, tag->text);
    if (sc_nbt_is_array(tag->type))
        copy->bytes = sc_arena_copy(arena, tag->bytes, tag->count * sc_nbt_width(tag->type));
    sc_nbt **link = &copy->first;
    SC_NBT_EACH (child, tag) {
        *link = sc_nbt_copy(arena, child);
        link = &(*link)->next;
    }
    return copy;
}

const sc_nbt *sc_nbt_child(const sc_nbt *compound, const char *name) {
    SC_NBT_EACH (child, compound) {
        if (child->name[0] == name[0] && strcmp(child->name, name) == 0)
            return child;
    }
    return NULL;
}

const sc_nbt *sc_nbt_get(const sc_nbt *compound, const char *name, sc_nbt_type type) {
    const sc_nbt *child = sc_nbt_child(compound, name);
    return child && child->type == type ? child : NULL;
}

int64_t sc_nbt_integer(const sc_nbt *compound, const char *name, int64_t absent) {
    const sc_nbt *child = sc_nbt_child(compound, name);
    return child && child->type <= SC_NBT_LONG ? child->integer : absent;
}

double sc_nbt_number(const sc_nbt *tag) {
    union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)tag->integer};
    union {
        int64_t bits;
        double value;
    } wide = {tag->integer};
    switch (tag->type) {
    case SC_NBT_FLOAT: return narrow.value;
    case SC_NBT_DOUBLE: return wide.value;
    default: return (double)tag->integer;
    }
}

int64_t sc_nbt_element(const sc_nbt *array, size_t index) {
    size_t width = sc_nbt_width(array->type), unused_bits = 64 - 8 * width;
    return (int64_t)(sc_load_big_endian(array->bytes + index * width, width) << unused_bits) >>
           unused_bits;
}

bool sc_nbt_numbers(const sc_nbt *tag, double *values, size_t count) {
    if (!tag || tag->count != count ||
        !(sc_nbt_is_array(tag->type) || (tag->type == SC_NBT_LIST && sc_nbt_is_number(tag->first))))
        return false;
    const sc_nbt *child = sc_nbt_children(tag);
    for (size_t i = 0; i < count; i++, child = child ? child->next : NULL)
        values[i] = child ? sc_nbt_number(child) : (double)sc_nbt_element(tag, i);
    return true;
}

const char *sc_nbt_text(const sc_nbt *compound, const char *name, const char *absent) {
    const sc_nbt *child = sc_nbt_get(compound, name, SC_NBT_STRING);
    return child ? child->text : absent;
}

static void put_string(GString *out, const char *text) {
    size_t length = strlen(text);
    size_t start = out->len;
    sc_put_space(out, 2);
    if (sc_is_plain_ascii(text, length))
        sc_put_bytes(out, text, length);
    else
        sc_modified_utf8_encode(out, text);
    length = out->len - start - 2;
    // Commands and NBT files cannot hold such a text, but a pack's JSON can. The game, too, then
    // writes an empty one.
    if (length > SC_MAX_NBT_TEXT_BYTES) {
        g_string_truncate(out, start + 2);
        length = 0;
    }
    sc_store_big_endian((uint8_t *)out->str + start, length, 2);
}

static void put_header(GString *out, const char *name, sc_nbt_type type) {
    if (!name)
        return;
    g_string_append_c(out, (char)type);
    put_string(out, name);
}

void sc_nbt_begin_compound(GString *out, const char *name) {
    put_header(out, name, SC_NBT_COMPOUND);
}

void sc_nbt_end_compound(GString *out) {
    g_string_append_c(out, SC_NBT_END);
}

void sc_nbt_begin_list(GString *out, const char *name, sc_nbt_type element, size_t count) {
    put_header(out, name, SC_NBT_LIST);
    sc_put_big_endian(out, count ? element : SC_NBT_END, 1);
    sc_put_big_endian(out, count, 4);
}

void sc_nbt_put_integer(GString *out, const char *name, sc_nbt_type type, int64_t value) {
    put_header(out, name, type);
    sc_put_big_endian(out, (uint64_t)value, sc_nbt_width(type));
}

void sc_nbt_put_text(GString *out, const char *name, const char *text) {
    put_header(out, name, SC_NBT_STRING);
    put_string(out, text);
}

uint8_t *sc_nbt_put_array(GString *out, const char *name, sc_nbt_type type, size_t count) {
    put_header(out, name, type);
    sc_put_big_endian(out, count, 4);
    return sc_put_space(out, count * sc_nbt_width(type));
}

static int by_name(const void *a, const void *b, void *context) {
    return sc_modified_utf8_compare((*(const sc_nbt *const *)a)->name,
                                    (*(const sc_nbt *const *)b)->name);
}

static void put_compound(GString *out, const char *name, const sc_nbt *tag, const char *omit) {
    SC_AUTO SC_LIST(const sc_nbt *) children = {0};
    SC_NBT_EACH (child, tag) {
        if (g_strcmp0(child->name, omit) != 0)
            SC_PUSH(children, child);
    }
    SC_SORT(children, by_name);
    sc_nbt_begin_compound(out, name);
    for (size_t i = 0; i < children.count; i++)
        sc_nbt_put_tree(out, children.items[i]->name, children.items[i], omit);
    sc_nbt_end_compound(out);
}

void sc_nbt_put_tree(GString *out, const char *name, const sc_nbt *tag, const char *omit) {
    if (tag->type == SC_NBT_COMPOUND) {
        put_compound(out, name, tag, omit);
    } else if (tag->type == SC_NBT_LIST) {
        sc_nbt_begin_list(out, name, tag->first ? tag->first->type : SC_NBT_END, tag->count);
        SC_NBT_EACH (child, tag) {
            sc_nbt_put_tree(out, NULL, child, omit);
        }
    } else if (tag->type == SC_NBT_STRING) {
        sc_nbt_put_text(out, name, tag->text);
    } else if (sc_nbt_is_array(tag->type)) {
        memcpy(sc_nbt_put_array(out, name, tag->type, tag->count), tag->bytes,
               tag->count * sc_nbt_width(tag->type));
    } else {
        sc_nbt_put_integer(out, name, tag->type, tag->integer);
    }
}
