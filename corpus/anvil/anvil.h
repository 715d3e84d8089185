// Opening a world that is saved in the game's Anvil format as a source of chunks.
//
// Each dimension has a folder "region" of region files for its terrain (see region.h), and a folder
// "entities" of region files for its entities. Since 26.1 those are under
// dimensions/NAMESPACE/NAME. In the older layout the overworld's are in the world's own folder, the
// Nether's in DIM-1 and the End's in DIM1. Both layouts are read, through save_files.h.
#pragma once

#include "corpus/source.h"

// Lists the chunks of the save at `source->path`, which sc_is_save must accept, and reads its
// provenance. That has the version as "game", if level.dat or the first chunk shows one.
bool sc_save_open(sc_source *source, sc_error *error);
