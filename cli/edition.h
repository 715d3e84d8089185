// The options that make a command work with Bedrock's chunks: --edition, --mapping and
// --sub-chunks.
#pragma once

#include "cli/arguments.h"
#include "corpus/bedrock/mapping.h"

// The options that every such command takes.
#define CLI_EDITION_OPTIONS (CLI_TAKES(CLI_EDITION) | CLI_TAKES(CLI_MAPPING))

// Returns the mapping that the options ask for. Returns NULL on failure, or if they do not ask for
// Bedrock's chunks.
sc_bedrock_mapping *cli_create_mapping(const cli_arguments *arguments, sc_error *error);

// Fails if the source has only digests, and --edition names another edition than theirs.
bool cli_check_edition(const cli_arguments *arguments, const sc_source *source, sc_error *error);
