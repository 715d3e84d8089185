// How every call reports bad input. The first failure recorded in an error wins.
#pragma once

#include <stdbool.h>

typedef enum {
    SC_OK,
    SC_BAD_INPUT,   // unreadable, malformed or past a limit; also output that cannot be written
    SC_UNSUPPORTED, // well formed, but it needs something that simctl does not model
} sc_error_kind;

enum { SC_ERROR_MESSAGE_BYTES = 1024 };

// Start from {0}. The message names the file, the place in it and the cause.
typedef struct {
    sc_error_kind kind;
    char message[SC_ERROR_MESSAGE_BYTES];
} sc_error;

static inline bool sc_failed(const sc_error *error) {
    return error->kind != SC_OK;
}
