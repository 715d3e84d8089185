// An arena allocator: many small allocations that are freed together.
#pragma once

#include <stddef.h>

// An arena starts from {0}. It is for one thread at a time.
typedef struct {
    struct sc_arena_page *page;
    struct sc_arena_owned *owned;
} sc_arena;

// Returns zeroed memory, aligned for any scalar type.
void *sc_arena_alloc(sc_arena *arena, size_t bytes);

// Returns a copy of the bytes that lasts as long as the arena.
void *sc_arena_copy(sc_arena *arena, const void *source, size_t bytes);

// Returns a copy of the string that lasts as long as the arena.
char *sc_arena_text(sc_arena *arena, const char *text);

// Takes over memory from g_malloc, which may be NULL, and frees it along with the rest. Returns the
// place where the pointer is kept, to be updated if the memory moves. Lists use this: see list.h.
void **sc_arena_own(sc_arena *arena, void *memory);

// Frees all that was allocated or taken over, and leaves the arena ready to be used again.
void sc_arena_free(sc_arena *arena);

// Allocates a zeroed array of `count` values of that type.
#define SC_ARENA_NEW(arena, type, count) ((type *)sc_arena_alloc(arena, sizeof(type) * (count)))
