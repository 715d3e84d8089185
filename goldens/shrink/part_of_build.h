// Writing some of a build's blocks and entities as a structure file, the NBT format of structure
// blocks.
#pragma once

#include "corpus/builds/build.h"

// Returns how many parts a build has. The parts are its blocks, followed by its entities.
static inline size_t sc_build_parts(const sc_build *build) {
    return build->blocks.count + build->entities.count;
}

// Writes the parts whose flag in `kept` is set. A structure file cannot hold all that a build may:
// it has no pending ticks, and does not clear the box that it is placed in.
bool sc_write_part_of_build(const sc_build *build, const bool *kept, const char *path,
                            sc_error *error);
