// A column of sections, and all else that the game keeps for a chunk.
#pragma once

#include "sim/base/list.h"
#include "sim/data/blocks.h"
#include "sim/data/nbt.h"

enum {
    SC_SECTION_BLOCKS = 4096,
    SC_SECTION_BIOMES = 64,
    SC_LIGHT_BYTES = 2048,
    SC_COLUMNS = 256,
    SC_AIR = 0
};

// An index into its chunk's biome names.
typedef uint16_t sc_biome_id;

// Blocks and biomes run y outermost, then z, x fastest.
typedef struct {
    sc_state *blocks; // NULL while every block is `uniform`
    sc_state uniform;
    sc_biome_id biomes[SC_SECTION_BIOMES];
} sc_section;

typedef enum { SC_LIGHT_OF_BLOCKS, SC_LIGHT_OF_SKY, SC_LIGHT_KINDS } sc_light_kind;

// Sorted by name.
typedef enum {
    SC_MOTION_BLOCKING,
    SC_MOTION_BLOCKING_NO_LEAVES,
    SC_OCEAN_FLOOR,
    SC_OCEAN_FLOOR_WG,
    SC_WORLD_SURFACE,
    SC_WORLD_SURFACE_WG,
    SC_HEIGHTMAP_KINDS,
} sc_heightmap_kind;

typedef enum { SC_BLOCK_TICKS, SC_FLUID_TICKS, SC_TICK_KINDS } sc_tick_kind;

typedef struct {
    sc_pos pos;
    const char *type; // without `minecraft:`
    int32_t delay_ticks, priority;
} sc_saved_tick;

typedef SC_LIST(const char *) sc_names;

struct sc_chunk {
    sc_chunk_pos pos;
    sc_status status;
    int32_t data_version;
    bool was_inhabited; // of a saved chunk: a player has been near it
    int32_t min_y, section_count;
    sc_section *sections;

    const char *const *biome_names; // NULL until the chunk has biomes
    sc_names foreign_names;         // of the states from SC_STATE_COUNT up

    // For each column, z outer, the first free y. NULL for a kind that the chunk lacks.
    int16_t *heightmaps[SC_HEIGHTMAP_KINDS];

    // NULL until lit. An array per section and one beyond each end, NULL where none is stored.
    uint8_t **light[SC_LIGHT_KINDS];

    struct {
        int32_t first, end; // indices of those arrays; `end` is 0 if none has changed
    } relit;

    SC_LIST(sc_saved_tick) ticks[SC_TICK_KINDS];
    SC_LIST(sc_pos) marks; // blocks to look at again when the chunk comes alive

    // As saved, or NULL where there are none.
    sc_nbt *block_entities, *entities, *structures;
    bool knows_entities, knows_structures; // false where "none" only means "not looked at"

    sc_arena arena; // holds everything above but the blocks and the lists
};

// All air.
sc_chunk *sc_chunk_create(sc_chunk_pos pos, int32_t min_y, int32_t height);
void sc_chunk_free(sc_chunk *chunk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_chunk, sc_chunk_free)

// A copy that shares nothing but its biome names.
sc_chunk *sc_chunk_copy(const sc_chunk *chunk);

// Back to all air, keeping the biomes.
void sc_chunk_drop_blocks(sc_chunk *chunk);

// The section's 4,096 states, for writing.
sc_state *sc_section_expand(sc_section *section);

// -1 if no status has that name.
int sc_status_find(const char *name);

// For any state of this chunk, foreign or not.
void sc_chunk_append_state_name(GString *out, const sc_chunk *chunk, sc_state state);

// The 4,096 levels that the game would read in a section of a lit chunk.
void sc_chunk_read_light(const sc_chunk *chunk, sc_light_kind kind, int32_t section,
                         uint8_t *levels);

static inline int32_t sc_chunk_end_y(const sc_chunk *chunk) {
    return chunk->min_y + chunk->section_count * 16;
}

static inline bool sc_chunk_holds_y(const sc_chunk *chunk, int32_t y) {
    return y >= chunk->min_y && y < sc_chunk_end_y(chunk);
}

static inline int32_t sc_block_index(int32_t x, int32_t y, int32_t z) {
    return (y & 15) << 8 | (z & 15) << 4 | (x & 15);
}

static inline int32_t sc_column_index(int32_t x, int32_t z) {
    return (z & 15) << 4 | (x & 15);
}

static inline sc_state sc_section_get(const sc_section *section, int32_t index) {
    return section->blocks ? section->blocks[index] : section->uniform;
}

// x and z may be local or absolute. Air above and below the chunk.
static inline sc_state sc_chunk_get(const sc_chunk *chunk, int32_t x, int32_t y, int32_t z) {
    if (!sc_chunk_holds_y(chunk, y))
        return SC_AIR;
    return sc_section_get(&chunk->sections[(y - chunk->min_y) >> 4], sc_block_index(x, y, z));
}

// Does nothing above and below the chunk, and leaves the heightmaps to the caller.
static inline void sc_chunk_set(sc_chunk *chunk, int32_t x, int32_t y, int32_t z, sc_state state) {
    if (!sc_chunk_holds_y(chunk, y))
        return;
    sc_section *section = &chunk->sections[(y - chunk->min_y) >> 4];
    if (section->blocks)
        section->blocks[sc_block_index(x, y, z)] = state;
    else if (state != section->uniform)
        sc_section_expand(section)[sc_block_index(x, y, z)] = state;
}

// At a position in quarts, which are 4 blocks wide. y is clamped to the chunk.
static inline sc_biome_id sc_chunk_biome(const sc_chunk *chunk, sc_pos quart) {
    int32_t y = CLAMP(quart.y - (chunk->min_y >> 2), 0, chunk->section_count * 4 - 1);
    return chunk->sections[y >> 2].biomes[(y & 3) << 4 | (quart.z & 3) << 2 | (quart.x & 3)];
}
