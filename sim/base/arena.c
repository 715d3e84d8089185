#include "sim/base/arena.h"

#include <glib.h>
#include <stdalign.h>
#include <string.h>

enum { FIRST_PAGE_BYTES = 1024, LARGEST_PAGE_BYTES = 256 * 1024 };

struct sc_arena_page {
    struct sc_arena_page *previous;
    size_t used, capacity;
    alignas(max_align_t) unsigned char bytes[];
};

struct sc_arena_owned {
    struct sc_arena_owned *previous;
    void *memory;
};

// Each page is twice the last, up to a limit, so a small arena stays small and a large one calls
// malloc seldom. A request that is larger than that gets a page of its own size.
static void add_page(sc_arena *arena, size_t bytes) {
    size_t capacity = arena->page ? arena->page->capacity * 2 : FIRST_PAGE_BYTES;
    capacity = MAX(MIN(capacity, LARGEST_PAGE_BYTES), bytes);
    struct sc_arena_page *page = g_malloc(sizeof *page + capacity);
    *page = (struct sc_arena_page){.previous = arena->page, .capacity = capacity};
    arena->page = page;
}

void *sc_arena_alloc(sc_arena *arena, size_t bytes) {
    bytes = (bytes + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (!arena->page || arena->page->capacity - arena->page->used < bytes)
        add_page(arena, bytes);
    void *memory = arena->page->bytes + arena->page->used;
    arena->page->used += bytes;
    return memset(memory, 0, bytes);
}

void *sc_arena_copy(sc_arena *arena, const void *source, size_t bytes) {
    void *copy = sc_arena_alloc(arena, bytes);
    return bytes ? memcpy(copy, source, bytes) : copy;
}

char *sc_arena_text(sc_arena *arena, const char *text) {
    return sc_arena_copy(arena, text, strlen(text) + 1);
}

void **sc_arena_own(sc_arena *arena, void *memory) {
    struct sc_arena_owned *owned = g_new(struct sc_arena_owned, 1);
    *owned = (struct sc_arena_owned){arena->owned, memory};
    arena->owned = owned;
    return &owned->memory;
}

void sc_arena_free(sc_arena *arena) {
    while (arena->owned) {
        struct sc_arena_owned *previous = arena->owned->previous;
        g_free(arena->owned->memory);
        g_free(arena->owned);
        arena->owned = previous;
    }
    while (arena->page) {
        struct sc_arena_page *previous = arena->page->previous;
        g_free(arena->page);
        arena->page = previous;
    }
}
