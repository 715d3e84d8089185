// Printing that several commands share.
#pragma once

#include "cli/arguments.h"

#include <stdio.h>

// Prints one line, and adds the newline. Control characters are written as \xNN, so that text from
// a user's files can neither start another line nor send escape sequences to the terminal.
void cli_line(FILE *stream, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Prints JSON and a newline. Bytes that are not valid UTF-8, as a file name may have, are replaced.
void cli_print_json(const cJSON *json);

// Prints the digest of what a command has made, the files that it wrote, and the caveats.
void cli_print_summary(sc_world_digest total, const sc_outputs *outputs, const cJSON *provenance);

// Prints each caveat of a provenance as a note.
void cli_print_caveats(const cJSON *provenance);

// Warns on standard error about each pack of a provenance that was made for another game version.
void cli_warn_about_packs(const cJSON *provenance);
