// How every call reports a failure.
#pragma once

#include <simctl/base.h>

#ifdef __cplusplus
extern "C" {
#endif

// What went wrong. Decide by this and never by the message, whose wording may change.
typedef enum {
    SC_OK,
    SC_BAD_INPUT,    // unreadable, malformed or past a limit; also output that cannot be written
    SC_UNSUPPORTED,  // well formed, but it needs something that simctl does not model
    SC_BAD_FUNCTION, // a command called a pack's function, which is missing or has a bad line
} sc_error_kind;

// A longer message is cut short.
enum { SC_ERROR_MESSAGE_BYTES = 1024 };

// Start from {0}. The first failure that is recorded stays, so set it to {0} again before you use
// it for another call. The message names the file, the place in it and the cause.
typedef struct {
    sc_error_kind kind;
    char message[SC_ERROR_MESSAGE_BYTES];
} sc_error;

// Whether a failure has been recorded.
static inline bool sc_failed(const sc_error *error) {
    return error->kind != SC_OK;
}

#ifdef __cplusplus
}
#endif
