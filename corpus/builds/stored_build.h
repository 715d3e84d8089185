// A build as its file has it, before its names are looked up. The reader of each of Java's formats
// fills one, and sc_upgrade_build finishes the build from it. Only the readers of builds include
// it.
#pragma once

#include "corpus/builds/build.h"
#include "sim/data/upgrades/edits.h"

// One block, with the index of its entry in the palette.
typedef struct {
    sc_pos pos;
    uint32_t entry;
    sc_nbt *data; // The NBT of its block entity, or NULL.
} sc_stored_block;

// One entity, with its NBT.
typedef struct {
    sc_vec pos;
    sc_nbt *data;
} sc_stored_entity;

// One entry of the palette.
typedef struct {
    sc_nbt *state; // A compound, unless the file's is malformed.
    bool is_air;
} sc_palette_entry;

// The reader gives `build` its size, its boxes and its ticks itself.
typedef struct {
    sc_build *build;
    sc_error *error;
    int64_t data_version; // As the file gives it, or 0.
    // What its format suggests, for a file whose DataVersion is missing or older than 1.13's.
    bool is_from_before_1_13, is_from_1_13;
    SC_LIST(sc_palette_entry) palette;
    SC_LIST(sc_stored_block) blocks;
    SC_LIST(sc_stored_entity) entities;
} sc_stored_build;

// Frees the lists.
void sc_stored_build_clear(sc_stored_build *stored);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sc_stored_build, sc_stored_build_clear)

// These read the root tag of one of the game's structure files, a Litematica file, a Sponge
// schematic and an MCEdit schematic.
void sc_read_structure(sc_stored_build *stored, sc_nbt *root);
void sc_read_litematic(sc_stored_build *stored, sc_nbt *root);
void sc_read_schem(sc_stored_build *stored, sc_nbt *root);
void sc_read_mcedit(sc_stored_build *stored, sc_nbt *root);

// Gives the build its blocks and its entities, upgraded. It fails with all that is unknown.
void sc_upgrade_build(sc_stored_build *stored);

// Reads a position as sc_build_point does, and rounds it down to a block.
sc_pos sc_build_pos(const sc_nbt *tag, const char *what, sc_error *error);

// Reads a point from a list or an array of three numbers, or from a compound's x, y and z. `what`
// names the tag in an error.
sc_vec sc_build_point(const sc_nbt *tag, const char *what, sc_error *error);

// Fails if the size is negative or past the limits, or if `error` already holds a failure.
bool sc_build_check_size(sc_pos size, sc_error *error);

// Gives the build the "Width", "Height" and "Length" of a schematic, and returns its box, whose
// volume may be 0.
sc_block_box sc_read_schematic_box(sc_stored_build *stored, const sc_nbt *root);

// Adds a state in any form to the palette, and returns its index.
uint32_t sc_add_palette_entry(sc_stored_build *stored, sc_nbt *state);

// Adds the block at cell `index` of a box, unless it is air. Cells run with y outermost, then z,
// and x fastest, and must be added in that order.
void sc_add_cell(sc_stored_build *stored, sc_block_box box, int64_t index, uint32_t entry);

// Compares two positions in the order of cells, or two structs that start with one.
int sc_compare_cells(const void *first, const void *second);

// Gives block entity data to the block at `pos`, if there is one. It makes a binary search of the
// blocks from index `first` on, so those must be the cells of one box.
void sc_attach_block_entity(sc_stored_build *stored, size_t first, sc_pos pos, sc_nbt *data);

// Adds an entity of a schematic. Some programs give it the position that it had in the world, where
// the box was at `origin`. That is taken off only if it brings the entity to within a block of the
// box, so a position that is already relative stays as it is.
void sc_add_schematic_entity(sc_stored_build *stored, sc_vec pos, sc_vec origin, sc_nbt *data);

// Returns a child that is an integer, within the range of 32 bits, or 0.
static inline int32_t sc_build_int(const sc_nbt *compound, const char *key) {
    int64_t value = sc_nbt_integer(compound, key, 0);
    return (int32_t)CLAMP(value, INT32_MIN, INT32_MAX);
}
