// Listing the structure starts of an area, which takes no terrain.
#pragma once

#include "cli/arguments.h"
#include "worldgen/ladder/generator.h"

void cli_show_structures(const cli_arguments *arguments, sc_generator *generator, sc_area area,
                         sc_error *error);
