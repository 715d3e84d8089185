// A chunk's data: a column of sections of 16 by 16 by 16 blocks, and all else that the game saves
// with it. Generation, saves and live levels all use this one type.
#pragma once

#include "sim/base/list.h"
#include "sim/data/blocks.h"
#include "sim/data/nbt.h"

enum {
    SC_SECTION_BLOCKS = 4096,
    SC_SECTION_BIOMES = 64, // one for each 4 by 4 by 4 blocks
    SC_LIGHT_BYTES = 2048,  // a section's light, at four bits a block
    SC_COLUMNS = 256,
    SC_AIR = 0 // the state id of air
};

// An index into its chunk's biome names.
typedef uint16_t sc_biome_id;

// A chunk section. Its blocks and biomes run y outermost, then z, x fastest.
typedef struct {
    sc_state *blocks; // NULL while every block is `uniform`
    // What each SC_STAND_IN among them stands for, or NULL if there is none. See stand_ins.h.
    sc_state *true_states;
    sc_state uniform;
    sc_biome_id biomes[SC_SECTION_BIOMES];
} sc_section;

// The game's two light layers: block light and sky light.
typedef enum { SC_LIGHT_LAYER_BLOCK, SC_LIGHT_LAYER_SKY, SC_LIGHT_KINDS } sc_light_kind;

// Scheduled block ticks and fluid ticks are kept apart.
typedef enum { SC_BLOCK_TICKS, SC_FLUID_TICKS, SC_TICK_KINDS } sc_tick_kind;

// A scheduled tick as a save holds it, with a delay in place of a due time.
typedef struct {
    sc_pos pos;
    const char *type; // without `minecraft:`
    int32_t delay_ticks, priority;
} sc_saved_tick;

// A list of strings that it does not own.
typedef SC_LIST(const char *) sc_names;

struct sc_chunk {
    sc_chunk_pos pos;
    sc_status status;
    int32_t data_version;
    // Only a saved chunk has these. They are its InhabitedTime, which counts the ticks in which a
    // player was near, and its LastUpdate, which is the game time at which it was saved.
    int64_t inhabited_ticks, last_update;
    // Only a saved chunk has this too. It names a field that the game adds when it upgrades a chunk
    // that an older version generated, such as "blending_data". It is NULL if there is none.
    const char *upgrade_mark;
    int32_t min_y, section_count;
    sc_section *sections;

    const char *const *biome_names; // NULL until the chunk has biomes
    // The names of block states that the block table lacks, such as another version's. The first
    // has the id SC_STATE_COUNT.
    sc_names foreign_names;

    // Each heightmap has the first free y of each column, z outer. It is NULL if the chunk lacks
    // it.
    int16_t *heightmaps[SC_HEIGHTMAP_KINDS];
    // For each state, the heightmaps that count it under the packs of the chunk's generator or
    // level. If this is NULL, they are those of the chunk's version without data packs.
    const uint8_t *state_heightmaps;

    // Each layer is NULL until the chunk is lit. It then has an array of nibbles for each section
    // and for one more beyond each end, with NULL where none is stored.
    uint8_t **light[SC_LIGHT_KINDS];

    // The range of those arrays that the light engine has changed. `end` is 0 if there are none.
    struct {
        int32_t first, end;
    } relit;

    SC_LIST(sc_saved_tick) ticks[SC_TICK_KINDS];
    // The blocks marked for post-processing, which are updated when the chunk starts to tick.
    SC_LIST(sc_pos) post_processing;

    // These are in the form in which the game saves them, or NULL where there are none.
    sc_nbt *block_entities, *entities, *structures;
    // Only during generation: what placing has made of the pieces of its starts. See
    // sc_record_settled_piece.
    sc_nbt *settled_pieces;
    // These are false if the chunk's source did not say, so that NULL above does not mean "none".
    bool knows_entities, knows_structures;

    // This holds everything above but the sections, their blocks and the lists. It does not own the
    // lists, because a chunk that is used again may free its arena and keep them.
    sc_arena arena;
};

// Creates a chunk of air. `min_y` and `height` must be multiples of 16.
sc_chunk *sc_chunk_create(sc_chunk_pos pos, int32_t min_y, int32_t height);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_chunk, sc_chunk_free)

// Returns a copy that shares nothing but its biome names and `state_heightmaps`.
sc_chunk *sc_chunk_copy(const sc_chunk *chunk);

// Sets every block back to air, and keeps the biomes.
void sc_chunk_drop_blocks(sc_chunk *chunk);

// Returns the section's 4,096 states for writing. A uniform section gets its array here.
sc_state *sc_section_expand(sc_section *section);

// Returns the version of the game that the chunk is in, or the default one if simctl does not
// simulate the chunk's own.
const sc_game *sc_chunk_game(const sc_chunk *chunk);

// Returns the chunk status of that name in any version, or -1 if there is none. See status.h.
int sc_status_find(const char *name);

// Appends the name of any state of this chunk, foreign or not.
void sc_chunk_append_state_name(GString *out, const sc_chunk *chunk, sc_state state);

// Fills `levels` with the 4,096 light levels that the game would read in a section of a lit chunk.
void sc_chunk_read_light(const sc_chunk *chunk, sc_light_kind kind, int32_t section,
                         uint8_t *levels);

// Returns the first y above the chunk.
static inline int32_t sc_chunk_end_y(const sc_chunk *chunk) {
    return chunk->min_y + chunk->section_count * 16;
}

// Returns whether y is within the chunk's height.
static inline bool sc_chunk_contains_y(const sc_chunk *chunk, int32_t y) {
    return y >= chunk->min_y && y < sc_chunk_end_y(chunk);
}

// Returns a block's index within its section. The coordinates may be local or absolute.
static inline int32_t sc_block_index(int32_t x, int32_t y, int32_t z) {
    return (y & 15) << 8 | (z & 15) << 4 | (x & 15);
}

// Returns a column's index within a heightmap. The coordinates may be local or absolute.
static inline int32_t sc_column_index(int32_t x, int32_t z) {
    return (z & 15) << 4 | (x & 15);
}

// Returns the state at an index from sc_block_index.
static inline sc_state sc_section_get(const sc_section *section, int32_t index) {
    return section->blocks ? section->blocks[index] : section->uniform;
}

// Returns the state of a block, or air above and below the chunk. x and z may be local or absolute.
static inline sc_state sc_chunk_get(const sc_chunk *chunk, int32_t x, int32_t y, int32_t z) {
    if (!sc_chunk_contains_y(chunk, y))
        return SC_AIR;
    return sc_section_get(&chunk->sections[(y - chunk->min_y) >> 4], sc_block_index(x, y, z));
}

// Sets a block, and leaves the heightmaps to the caller. It does nothing above and below the chunk.
static inline void sc_chunk_set(sc_chunk *chunk, int32_t x, int32_t y, int32_t z, sc_state state) {
    if (!sc_chunk_contains_y(chunk, y))
        return;
    sc_section *section = &chunk->sections[(y - chunk->min_y) >> 4];
    if (section->blocks)
        section->blocks[sc_block_index(x, y, z)] = state;
    else if (state != section->uniform)
        sc_section_expand(section)[sc_block_index(x, y, z)] = state;
}

// Returns the biome at a position in quarts, which are 4 blocks wide. y is clamped to the chunk.
static inline sc_biome_id sc_chunk_biome(const sc_chunk *chunk, sc_pos quart) {
    int32_t y = CLAMP(quart.y - (chunk->min_y >> 2), 0, chunk->section_count * 4 - 1);
    return chunk->sections[y >> 2].biomes[(y & 3) << 4 | (quart.z & 3) << 2 | (quart.x & 3)];
}
