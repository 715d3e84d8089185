// A build: blocks and entities from a structure (.nbt or .snbt), a .litematic or a .schem.
#pragma once

#include "sim/data/nbt.h"
#include "sim/world/chunk.h"

enum { SC_MAX_BUILD_SIDE = 1 << 14, SC_MAX_BUILD_VOLUME = 1 << 28, SC_MAX_BUILD_BLOCKS = 1 << 24 };

// Positions count from the build's lowest corner.
typedef struct {
    sc_pos pos;
    sc_state state;
    const sc_nbt *data; // of its block entity, or NULL
} sc_build_block;

typedef struct {
    sc_vec pos;
    const sc_nbt *data;
} sc_build_entity;

typedef struct {
    sc_pos size;
    SC_LIST(sc_build_block) blocks;
    SC_LIST(sc_block_box) boxes; // inside which whatever is not listed is air
    SC_LIST(sc_build_entity) entities;
    SC_LIST(sc_saved_tick) ticks[SC_TICK_KINDS];
    GString *bytes;
    sc_arena arena;
} sc_build;

// Recognises the format by its content.
sc_build *sc_build_read(const char *path, sc_error *error);
void sc_build_free(sc_build *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_build, sc_build_free)
