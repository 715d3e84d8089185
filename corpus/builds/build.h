// A build: blocks and entities that can be pasted into a world. It is read from a structure file
// (.nbt or .snbt), a Litematica file (.litematic) or a Sponge schematic (.schem).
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
    const sc_nbt *data; // The NBT of its block entity, or NULL.
} sc_build_block;

// One entity of a build, with its NBT.
typedef struct {
    sc_vec pos;
    const sc_nbt *data;
} sc_build_entity;

// A build that has been read, in the same form whatever its format was.
typedef struct {
    sc_pos size;
    SC_LIST(sc_build_block) blocks;
    // Inside these boxes, a position that `blocks` does not list is air. Outside them, pasting
    // leaves such a position as it is.
    SC_LIST(sc_block_box) boxes;
    SC_LIST(sc_build_entity) entities;
    SC_LIST(sc_saved_tick) ticks[SC_TICK_KINDS];
    GString *bytes; // The decompressed file, which the NBT may point into.
    sc_arena arena;
} sc_build;

// Reads a build, and recognises its format by its content. Returns NULL on failure.
sc_build *sc_build_read(const char *path, sc_error *error);

// Frees a build, which may be NULL.
void sc_build_free(sc_build *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_build, sc_build_free)
