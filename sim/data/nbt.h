// NBT, the game's binary tree format: a reader that builds a tree in an arena, and a writer that
// appends to a buffer. nbt_edit.h makes and changes trees.
#pragma once

#include "sim/base/arena.h"
#include "sim/base/bytes.h"
#include "sim/base/error.h"
#include "sim/data/modified_utf8.h"

// The tag types, with the numbers that the format gives them.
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

// One tag. The children of a list or a compound are a linked list, from `first` through `next`.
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

// Readers refuse a tree past these limits, so that bad input cannot exhaust the stack or the
// memory.
enum { SC_NBT_MAX_DEPTH = 512, SC_NBT_MAX_TAGS = 1 << 22 };

// Visits the children of a list or compound, which may be NULL.
#define SC_NBT_EACH(child, parent)                                                                 \
    for (const sc_nbt *child = sc_nbt_children(parent); (child); (child) = (child)->next)

// Returns the first child of a list or a compound. For anything else, NULL included, it returns
// NULL.
static inline const sc_nbt *sc_nbt_children(const sc_nbt *parent) {
    return parent && (parent->type == SC_NBT_LIST || parent->type == SC_NBT_COMPOUND)
               ? parent->first
               : NULL;
}

// Returns whether the type is an array of bytes, ints or longs.
static inline bool sc_nbt_is_array(sc_nbt_type type) {
    return type == SC_NBT_BYTE_ARRAY || type >= SC_NBT_INT_ARRAY;
}

// Returns whether the tag, which may be NULL, is a number of any type.
static inline bool sc_nbt_is_number(const sc_nbt *tag) {
    return tag && tag->type <= SC_NBT_DOUBLE;
}

// Returns the size in bytes of a number or of an array's element, and 0 for the other types.
size_t sc_nbt_width(sc_nbt_type type);

// Reads a named root compound, or returns NULL. Arrays point into `data`, which must outlive the
// tree.
sc_nbt *sc_nbt_read(sc_arena *arena, const GString *data, sc_error *error);

// Returns a deep copy that depends on nothing but `arena`, or NULL for NULL.
sc_nbt *sc_nbt_copy(sc_arena *arena, const sc_nbt *tag);

// Returns the child of that name if it has that type, and otherwise NULL. `compound` may be NULL.
const sc_nbt *sc_nbt_get(const sc_nbt *compound, const char *name, sc_nbt_type type);

// Returns the child of that name whatever its type, or NULL. `compound` may be NULL.
const sc_nbt *sc_nbt_child(const sc_nbt *compound, const char *name);

// Returns the value of a number of any type.
double sc_nbt_number(const sc_nbt *tag);

// Returns one element of an array.
int64_t sc_nbt_element(const sc_nbt *array, size_t index);

// Reads a list or an array of exactly `count` numbers. For anything else it returns false and
// leaves `values` alone.
bool sc_nbt_numbers(const sc_nbt *tag, double *values, size_t count);

// Returns a child that is an integer of any width, or `absent` if there is none.
int64_t sc_nbt_integer(const sc_nbt *compound, const char *name, int64_t absent);

// Returns a child that is a number of any type, or `absent` if there is none.
static inline double sc_nbt_real(const sc_nbt *compound, const char *name, double absent) {
    const sc_nbt *child = sc_nbt_child(compound, name);
    return sc_nbt_is_number(child) ? sc_nbt_number(child) : absent;
}

// Returns a child that is a string, or `absent` if there is none.
const char *sc_nbt_text(const sc_nbt *compound, const char *name, const char *absent);

// Starts a compound, whose children are written next. Here and below, a NULL name writes an element
// of a list, which has no type or name of its own.
void sc_nbt_begin_compound(GString *out, const char *name);

// Ends the compound that was started last.
void sc_nbt_end_compound(GString *out);

// Starts a list. Exactly `count` elements must follow, and nothing ends it.
void sc_nbt_begin_list(GString *out, const char *name, sc_nbt_type element, size_t count);

// Writes a number of any type. For a float or a double, `value` is its bits.
void sc_nbt_put_integer(GString *out, const char *name, sc_nbt_type type, int64_t value);

// Writes a string.
void sc_nbt_put_text(GString *out, const char *name, const char *text);

// Starts an array, and returns its elements' bytes for the caller to fill before it writes anything
// else.
uint8_t *sc_nbt_put_array(GString *out, const char *name, sc_nbt_type type, size_t count);

// Writes a tree with its keys sorted, so equal trees give equal bytes. Keys called `omit`
// (which may be NULL) are left out at every depth.
void sc_nbt_put_tree(GString *out, const char *name, const sc_nbt *tag, const char *omit);
