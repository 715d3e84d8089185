// Typed growable arrays, and the one sort that the engine may use.
//
// A list starts from {0}, and is freed by its owner, so that no function has to remember it:
//
// - A local variable is owned by its scope. Declare it with SC_AUTO.
// - A member of a struct is owned by that struct's arena. Append to it with SC_PUSH_IN, or hand it
//   over once with SC_OWN. The list may still be moved by value afterwards.
//
// SC_LIST_FREE is for a list whose memory must go back before its owner ends.
#pragma once

#include "sim/base/arena.h"

#include <glib.h>

// `owner` is the place where an arena remembers `items`, or NULL if no arena owns the list.
#define SC_LIST(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
        void **owner;                                                                              \
    }

// Frees a local list when it goes out of scope: `SC_AUTO sc_names names = {0};`.
#define SC_AUTO __attribute__((cleanup(sc_list_free)))

// Makes the arena free the list when it is freed itself. Doing so again changes nothing.
#define SC_OWN(arena, list)                                                                        \
    ((list).owner = (list).owner ? (list).owner : sc_arena_own(arena, (list).items))

// Frees the items now, and leaves an empty list that no arena owns.
#define SC_LIST_FREE(list) ((void)sizeof((list).owner), sc_list_free(&(list)))

// Appends a value, which must not itself append to the list.
#define SC_PUSH(list, ...)                                                                         \
    ((list).items = sc_list_reserve((list).items, (list).count, &(list).capacity, (list).owner,    \
                                    sizeof(__typeof__(*(list).items))),                            \
     (list).items[(list).count++] = (__VA_ARGS__))

// Appends a value to a list that the arena owns from then on.
#define SC_PUSH_IN(arena, list, ...) (SC_OWN(arena, list), SC_PUSH(list, __VA_ARGS__))

// Removes one item, and keeps the order of the others.
#define SC_REMOVE(list, index)                                                                     \
    memmove(&(list).items[index], &(list).items[(index) + 1],                                      \
            (--(list).count - (index)) * sizeof(__typeof__(*(list).items)))

// Sorts a list with sc_sort.
#define SC_SORT(list, compare)                                                                     \
    sc_sort((list).items, (list).count, sizeof(__typeof__(*(list).items)), compare, NULL)

// Does the same, and keeps only the first of the items that compare as equal.
#define SC_SORT_UNIQUE(list, compare)                                                              \
    do {                                                                                           \
        SC_SORT(list, compare);                                                                    \
        size_t kept_ = 0;                                                                          \
        for (size_t i_ = 0; i_ < (list).count; i_++)                                               \
            if (kept_ == 0 || compare(&(list).items[kept_ - 1], &(list).items[i_], NULL) != 0)     \
                (list).items[kept_++] = (list).items[i_];                                          \
        (list).count = kept_;                                                                      \
    } while (0)

// Gives -1, 0 or 1, without the overflow of a subtraction.
#define SC_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

// Visits the index of each set bit of a 64-bit mask, lowest first.
#define SC_EACH_BIT(index, mask)                                                                   \
    for (guint64 rest_ = (mask), index = 0;                                                        \
         rest_ && ((index) = (guint64)__builtin_ctzll(rest_), 1); rest_ &= rest_ - 1)

// Makes room for one more item, and returns where the items now are.
static inline void *sc_list_reserve(void *items, size_t count, size_t *capacity, void **owner,
                                    size_t item_bytes) {
    if (G_LIKELY(count < *capacity))
        return items;
    *capacity = count ? count * 2 : 8;
    items = g_realloc_n(items, *capacity, item_bytes);
    if (owner)
        *owner = items;
    return items;
}

// What SC_AUTO and SC_LIST_FREE call. Lists of every type have one layout, and copying the bytes is
// how C lets one function read them all.
static inline void sc_list_free(void *any_list) {
    SC_LIST(void) list;
    memcpy(&list, any_list, sizeof list);
    if (list.owner)
        *list.owner = NULL;
    g_free(list.items);
    memset(any_list, 0, sizeof list);
}

// Sorts stably, as Java's List.sort does: the order of equal items is behaviour.
static inline void sc_sort(void *items, size_t count, size_t item_bytes, GCompareDataFunc compare,
                           void *context) {
    if (count > 1)
        g_qsort_with_data(items, (gint)count, item_bytes, compare, context);
}

// Compares two pointers to strings by the strings' bytes, whatever the locale.
static inline int sc_compare_texts(const void *a, const void *b, void *unused) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// Sorts an array of strings by their bytes.
static inline void sc_sort_texts(GPtrArray *texts) {
    sc_sort(texts->pdata, texts->len, sizeof(char *), sc_compare_texts, NULL);
}

// For walking two sorted lists in step. It is negative if the item at `i` of the first comes next,
// positive if the one at `j` of the second does, and 0 if they are equal. A list that is used up
// comes last; the other must not be used up too.
#define SC_MERGE_ORDER(first, i, second, j, compare)                                               \
    sc_merge_order((i) < (first).count ? &(first).items[i] : NULL,                                 \
                   (j) < (second).count ? &(second).items[j] : NULL, compare)

// What SC_MERGE_ORDER calls, with NULL for a list that is used up.
static inline int sc_merge_order(const void *a, const void *b, GCompareDataFunc compare) {
    if (!a || !b)
        return a ? -1 : 1;
    return compare(a, b, NULL);
}
