// Goldens: the stored results of earlier runs, with which a row of a suite is compared.
//
// A check never changes a golden. If the result differs, it writes a pending file beside the
// golden, and only `simctl accept` moves that into place. A capture of the real game cannot be made
// again by simctl, so nothing that might be one is ever replaced.
#pragma once

#include "goldens/suite/manifest.h"

// Returns the path of a golden's pending file. Free it with g_free.
char *sc_pending_path(const char *golden);

// Fails unless the golden may be replaced. It must be absent or be a corpus or a run, and no row of
// the manifest may name it as a capture.
bool sc_check_replaceable(const sc_manifest *manifest, const char *golden, sc_error *error);

// Writes the result at `result_path`, which a row's command left, as the golden's pending file. A
// save is converted to a corpus.
bool sc_write_pending(const char *golden, const char *result_path, sc_error *error);

// Removes the golden's pending file, if there is one and it is a corpus, a run or a digest file.
void sc_remove_pending(const char *golden);

// Replaces the golden with its pending file, and removes that. Call sc_check_replaceable first.
bool sc_accept_pending(const char *golden, sc_error *error);
