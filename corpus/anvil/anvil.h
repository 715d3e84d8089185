// Finding the region files of a saved world, in either folder layout.
#pragma once

#include "corpus/source.h"

// A world's folder or its level.dat, a folder of region files, or one region file.
bool sc_is_save(const char *path);
bool sc_save_open(sc_source *source, sc_error *error);
