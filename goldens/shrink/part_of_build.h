// Writing some of a build as a structure file.
#pragma once

#include "corpus/builds/build.h"

// Its blocks count first, and then its entities.
static inline size_t sc_build_parts(const sc_build *build) {
    return build->blocks.count + build->entities.count;
}

// `kept` has a flag for each part. A structure has no pending ticks, and clears no box.
bool sc_write_part_of_build(const sc_build *build, const bool *kept, const char *path,
                            sc_error *error);
