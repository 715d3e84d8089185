// What every other header builds on: the mark of the API, and freeing what the library hands over.
//
// The library keeps no global state. Different handles may be used by different threads at once,
// but one handle by only one thread at a time, unless a function says otherwise.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Marks what the shared library exports. Everything else in it is hidden.
#define SC_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

// Frees a text, an array or a snapshot that a function says to free with it. NULL is allowed.
SC_API void sc_free(void *memory);

#ifdef __cplusplus
}
#endif
