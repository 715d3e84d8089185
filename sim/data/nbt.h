// The game's binary tree format: a reader into an arena, and a writer that streams.
#pragma once

#include "sim/base/arena.h"
#include "sim/base/bytes.h"
#include "sim/base/error.h"
#include "sim/data/modified_utf8.h"

typedef enum {
    SC_NBT_END,
    SC_NBT_BYTE,
    SC_NBT_SHORT,
    SC_NBT_INT,
    SC_NBT_LONG,
    SC_NBT_FLOAT,
    SC_NBT_DOUBLE,
    SC_NBT_BYTE_ARRAY,
    SC_NBT_STRING,
    SC_NBT_LIST,
    SC_NBT_COMPOUND,
    SC_NBT_INT_ARRAY,
    SC_NBT_LONG_ARRAY,
} sc_nbt_type;

typedef struct sc_nbt {
    sc_nbt_type type;
    uint32_t count;   // children, or elements of an array
    const char *name; // "" in a list
    struct sc_nbt *next;
    union {
        int64_t integer;      // floats keep their bits here, so that a NaN survives
        const char *text;     // UTF-8: see modified_utf8.h
        const uint8_t *bytes; // arrays, big-endian as stored
        struct sc_nbt *first;
    };
} sc_nbt;

enum { SC_NBT_MAX_DEPTH = 512, SC_NBT_MAX_TAGS = 1 << 22 };

// Visits the children of a list or compound, which may be NULL.
#define SC_NBT_EACH(child, parent)                                                                 \
    for (const sc_nbt *child = sc_nbt_children(parent); (child); (child) = (child)->next)

static inline const sc_nbt *sc_nbt_children(const sc_nbt *parent) {
    return parent && (parent->type == SC_NBT_LIST || parent->type == SC_NBT_COMPOUND)
               ? parent->first
               : NULL;
}

static inline bool sc_nbt_is_array(sc_nbt_type type) {
    return type == SC_NBT_BYTE_ARRAY || type >= SC_NBT_INT_ARRAY;
}

static inline bool sc_nbt_is_number(const sc_nbt *tag) {
    return tag && tag->type <= SC_NBT_DOUBLE;
}

// The bytes of a number, or of one element of an array.
size_t sc_nbt_width(sc_nbt_type type);

// Reads a named root compound. Arrays point into `data`, which must outlive the tree.
sc_nbt *sc_nbt_read(sc_arena *arena, const GString *data, sc_error *error);

// A copy that depends on nothing but `arena`.
sc_nbt *sc_nbt_copy(sc_arena *arena, const sc_nbt *tag);

// NULL if `compound` is, or if it has no such child of that type.
const sc_nbt *sc_nbt_get(const sc_nbt *compound, const char *name, sc_nbt_type type);

const sc_nbt *sc_nbt_child(const sc_nbt *compound, const char *name);

// The value of a number of any type, and of an array's element.
double sc_nbt_number(const sc_nbt *tag);
int64_t sc_nbt_element(const sc_nbt *array, size_t index);

// False unless the tag is a list or an array of exactly that many numbers.
bool sc_nbt_numbers(const sc_nbt *tag, double *values, size_t count);

// A child of any integer width.
int64_t sc_nbt_integer(const sc_nbt *compound, const char *name, int64_t absent);
const char *sc_nbt_text(const sc_nbt *compound, const char *name, const char *absent);

// Writing. A NULL name writes an element of a list.
void sc_nbt_begin_compound(GString *out, const char *name);
void sc_nbt_end_compound(GString *out);
void sc_nbt_begin_list(GString *out, const char *name, sc_nbt_type element, size_t count);
void sc_nbt_put_integer(GString *out, const char *name, sc_nbt_type type, int64_t value);
void sc_nbt_put_text(GString *out, const char *name, const char *text);

// Returns the elements' bytes, for the caller to fill before it writes anything else.
uint8_t *sc_nbt_put_array(GString *out, const char *name, sc_nbt_type type, size_t count);

// Writes a tree with its keys sorted, so equal trees give equal bytes. Keys called `omit`
// (which may be NULL) are left out at every depth.
void sc_nbt_put_tree(GString *out, const char *name, const sc_nbt *tag, const char *omit);
