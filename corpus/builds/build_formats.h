// The readers of each format of build, and what they share.
#pragma once

#include "corpus/builds/build.h"

void sc_read_structure(sc_build *build, const sc_nbt *root, sc_error *error);
void sc_read_litematic(sc_build *build, const sc_nbt *root, sc_error *error);
void sc_read_schem(sc_build *build, const sc_nbt *root, sc_error *error);

// From a list or an array of three, or from a compound's x, y and z.
sc_pos sc_build_pos(const sc_nbt *tag, const char *what, sc_error *error);
sc_vec sc_build_point(const sc_nbt *tag, const char *what, sc_error *error);
bool sc_build_check_size(sc_pos size, sc_error *error);

// Free it with g_free. It has one entry more than the list, so that it is never NULL.
sc_state *sc_build_palette(const sc_nbt *list, sc_error *error);

// The cells of a box run y outermost, then z, x fastest. Air is left out.
void sc_build_add_cell(sc_build *build, sc_block_box box, int64_t index, sc_state state,
                       sc_error *error);

// Gives data to one of the blocks from `first` on, which were added as cells.
void sc_build_attach(sc_build *build, size_t first, sc_pos pos, const sc_nbt *data);
