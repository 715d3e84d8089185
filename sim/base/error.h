// Recording errors. Each call returns false, so that a caller can `return sc_fail(...)`. Only the
// first failure is kept: an error that is already set is not overwritten.
#pragma once

#include <simctl/error.h>

#include <glib.h>

// Records an error of the kind SC_BAD_INPUT.
bool sc_fail(sc_error *error, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Records an error of the kind SC_UNSUPPORTED.
bool sc_fail_unsupported(sc_error *error, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Records "PATH: <what errno says>".
bool sc_fail_errno(sc_error *error, const char *path);

// Records GLib's message and frees `cause`.
bool sc_fail_glib(sc_error *error, GError *cause);

// Puts "CONTEXT: " in front of the recorded message.
bool sc_fail_within(sc_error *error, const char *format, ...) G_GNUC_PRINTF(2, 3);
