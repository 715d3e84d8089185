// Printing that several commands share.
#pragma once

#include "cli/arguments.h"

#include <stdio.h>

// One line, in which no text from a user's files can start another line or steer the terminal.
void cli_line(FILE *stream, const char *format, ...) G_GNUC_PRINTF(2, 3);

void cli_print_json(const cJSON *json);
void cli_add_total(cJSON *json, sc_total total);

// The digest, the outputs and the caveats of something just made.
void cli_print_made(sc_total total, const sc_outputs *outputs, const cJSON *provenance);

void cli_print_caveats(const cJSON *provenance);

// Warns of each pack that was made for another version.
void cli_warn_about_packs(const cJSON *provenance);
