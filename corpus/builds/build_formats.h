// The readers of Java's three formats of build, and the helpers that they share. Only the readers
// of builds include it.
#pragma once

#include "corpus/builds/build.h"

// Fills an empty build from the root tag of one of the game's structure files.
void sc_read_structure(sc_build *build, const sc_nbt *root, sc_error *error);

// Fills an empty build from the root tag of a Litematica file.
void sc_read_litematic(sc_build *build, const sc_nbt *root, sc_error *error);

// Fills an empty build from the root tag of a Sponge schematic.
void sc_read_schem(sc_build *build, const sc_nbt *root, sc_error *error);

// Reads a position as sc_build_point does, and rounds it down to a block.
sc_pos sc_build_pos(const sc_nbt *tag, const char *what, sc_error *error);

// Reads a point from a list or an array of three numbers, or from a compound's x, y and z. `what`
// names the tag in an error.
sc_vec sc_build_point(const sc_nbt *tag, const char *what, sc_error *error);

// Fails if the size is negative or past the limits, or if `error` already holds a failure.
bool sc_build_check_size(sc_pos size, sc_error *error);

// Converts a list of block states in NBT to an array of state ids, to be freed with g_free. The
// array has one spare entry, so it is never NULL.
sc_state *sc_build_palette(const sc_nbt *list, sc_error *error);

// Adds the block at cell `index` of a box, unless it is air. Cells run with y outermost, then z,
// and x fastest, and must be added in that order.
void sc_build_add_cell(sc_build *build, sc_block_box box, int64_t index, sc_state state,
                       sc_error *error);

// Gives block entity data to the block at `pos`, if there is one. It makes a binary search of the
// blocks from index `first` on, so those must be the cells of one box.
void sc_build_attach_block_entity(sc_build *build, size_t first, sc_pos pos, const sc_nbt *data);
