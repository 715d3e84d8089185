// The sub-chunk file: each section of a world in the form in which a Bedrock server sends it, as
// base64 in JSON Lines. docs/bedrock.md describes the file and the bytes.
#pragma once

#include "corpus/bedrock/mapping.h"

#include <simctl/source.h>

// Returns the file's first line, in a new buffer.
GString *sc_sub_chunk_file_head(const cJSON *provenance);

// Returns a line for each section of a chunk, in a new buffer.
GString *sc_sub_chunk_lines(sc_bedrock_mapping *mapping, sc_place place, const sc_chunk *chunk);
