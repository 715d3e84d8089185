// The topics of `simctl show`. show.c checks that the options suit the topic, and then calls one of
// these, which prints its result in the format of --format.
#pragma once

#include "cli/generation.h"
#include "corpus/images/map_image.h"

// Lists the placed features and structures that ran when the chunk of --chunk was decorated.
void cli_show_features(const cli_arguments *arguments, sc_error *error);

// Lists the terrain steps, features and structures that wrote the block of --at, in their order.
void cli_show_block(const cli_arguments *arguments, sc_error *error);

// Lists the structure starts of an area. No terrain is generated for that.
void cli_show_structures(const cli_arguments *arguments, sc_error *error);

// Draws a map, the biomes or a slice, and writes it as a PNG file to the path of -o.
void cli_show_map(const cli_arguments *arguments, sc_map_kind kind, sc_error *error);
