// The topics of `simctl show`, but for structures.
#pragma once

#include "cli/generation.h"
#include "corpus/images/map_image.h"

void cli_show_features(const cli_arguments *arguments, sc_error *error);
void cli_show_block(const cli_arguments *arguments, sc_error *error);
void cli_show_map(const cli_arguments *arguments, sc_map_kind kind, sc_error *error);
