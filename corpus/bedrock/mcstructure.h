// Reading the .mcstructure files that Bedrock's structure blocks save, as builds of Java's blocks.
#pragma once

#include "corpus/builds/build.h"

// Returns whether a file starts as little-endian NBT does.
bool sc_is_mcstructure(const GString *bytes);

// Fills an empty build from its `bytes`. It fails as unsupported if Java lacks one of the blocks.
void sc_read_mcstructure(sc_build *build, sc_error *error);
