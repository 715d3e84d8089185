// Goldens: earlier runs that a row is held to, and the pending files that may replace them.
#pragma once

#include "goldens/suite/manifest.h"

char *sc_pending_path(const char *golden);

// Fails unless the row's golden is absent, or an earlier run that no row holds as a capture.
bool sc_check_replaceable(const sc_manifest *manifest, const char *golden, sc_error *error);

// Keeps what a command left, which may be a save, as the golden's pending file.
bool sc_leave_pending(const char *golden, const char *left_path, sc_error *error);
void sc_remove_pending(const char *golden);
bool sc_accept_pending(const char *golden, sc_error *error);
