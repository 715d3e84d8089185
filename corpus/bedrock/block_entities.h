// Carrying Bedrock's block entities over to Java. Some of their fields are properties of the block
// in Java, such as a bed's colour, and some are fields of Java's block entity.
#pragma once

#include "corpus/bedrock/java_states.h"
#include "corpus/builds/build.h"

// Amends a block of a build by its Bedrock block entity, `data`. `name` is the block's name in
// Bedrock. What cannot be carried over is added to the build's losses.
void sc_carry_block_entity(sc_build *build, sc_java_states *states, sc_build_block *block,
                           const char *name, const sc_nbt *data);
