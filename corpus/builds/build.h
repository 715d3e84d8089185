// A build: blocks and entities that can be pasted into a world. It is read from a structure file
// (.nbt or .snbt), a Litematica file (.litematic), a Sponge schematic (.schem), an MCEdit schematic
// (.schematic) or one of Bedrock's structure files (.mcstructure).
#pragma once

#include "sim/data/nbt.h"
#include "sim/world/chunk.h"

// The limits of a build: its longest side, the cells in its bounding box, and the blocks that it
// lists.
enum { SC_MAX_BUILD_SIDE = 1 << 14, SC_MAX_BUILD_VOLUME = 1 << 28, SC_MAX_BUILD_BLOCKS = 1 << 24 };

// One block of a build. Like all positions in a build, `pos` counts from the lowest corner.
typedef struct {
    sc_pos pos;
    sc_state state;
    uint16_t
        foreign; // If that is SC_STAND_IN, the index of its name in the build's `foreign_names`.
    const sc_nbt *data; // The NBT of its block entity, or NULL.
} sc_build_block;

// One entity of a build, with its NBT.
typedef struct {
    sc_vec pos;
    const sc_nbt *data;
} sc_build_entity;

// Something in a build's file that could not be carried over, from Bedrock or from an old version.
typedef struct {
    sc_pos pos;
    const char *what; // A noun phrase, to which a report adds "is not supported".
} sc_build_loss;

// A build that has been read, in the same form whatever its format was.
typedef struct {
    sc_pos size;
    // The version whose forms its NBT has. A file is upgraded as it is read, but only as far as the
    // first version that simctl simulates, since the run's is not known yet. It is NULL if the file
    // names no version and has nothing old, and then it is taken to be of the run's.
    const sc_game *game;
    SC_LIST(sc_build_block) blocks;
    // Inside these boxes, a position that `blocks` does not list is air. Outside them, pasting
    // leaves such a position as it is.
    SC_LIST(sc_block_box) boxes;
    SC_LIST(sc_build_entity) entities;
    SC_LIST(sc_saved_tick) ticks[SC_TICK_KINDS]; // In the order in which they were scheduled.
    SC_LIST(sc_build_loss) losses;               // Each is listed once, where it first was.
    sc_names foreign_names;                      // The states of mods' blocks.
    // A sentence that names all in the file that simctl does not know but can load, or NULL.
    const char *caveat;
    // Whether the properties that follow from a block's neighbours are yet to be worked out.
    bool lacks_derived_states;
    GString *bytes; // The decompressed file, which the NBT may point into.
    sc_arena arena;
} sc_build;

// Reads a build, and recognises its format by its content. Returns NULL on failure.
sc_build *sc_build_read(const char *path, sc_error *error);

// Does the same for a file's bytes, which it takes over. `name` is for error messages.
sc_build *sc_build_of_bytes(GString *bytes, const char *name, sc_error *error);

// Fails if the build has blocks, items or entities that the version lacks, and names them all.
bool sc_build_require(const sc_build *build, const sc_game *game, sc_error *error);

// Adds a loss, unless it is listed already or the list is far longer than a report shows.
void sc_build_add_loss(sc_build *build, sc_pos pos, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Frees a build, which may be NULL.
void sc_build_free(sc_build *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_build, sc_build_free)
