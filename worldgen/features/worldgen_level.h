// The site of a feature: the chunks that it may read and write, in generation or in a live level.
#pragma once

#include "sim/base/pos_set.h"
#include "sim/data/nbt_edit.h"
#include "sim/level/writes.h"
#include "worldgen/biome/temperature.h"

// The middle 3 by 3 chunks can be written. The ring around them can only be read, where it exists.
enum { SC_WORLDGEN_RADIUS = 2, SC_WORLDGEN_SIDE = 2 * SC_WORLDGEN_RADIUS + 1 };

// What is the same for every site of a dimension.
typedef struct {
    int64_t seed, zoom_seed;
    sc_dimension_type dimension;
    int32_t sea_level;
    const sc_biome_source *biomes;
    sc_thermometer thermometer;
    sc_rule_tags tags;
    sc_random_factory region_randoms;
} sc_worldgen_dimension;

typedef struct sc_worldgen_level sc_worldgen_level;

typedef struct {
    sc_pos pos;
    sc_nbt *tag;
} sc_worldgen_tag;

typedef struct {
    int16_t y;
    uint8_t column;
    sc_state state;
} sc_block_edit;

typedef SC_LIST(sc_block_edit) sc_block_edits;

// Where a site's changes go. `flags` are those of sim/level/writes.h.
typedef struct {
    void (*set)(sc_worldgen_level *level, sc_pos pos, sc_state state, unsigned flags);
    void (*destroy)(sc_worldgen_level *level, sc_pos pos);
    void (*mark)(sc_worldgen_level *level, sc_pos pos);
    void (*begin)(sc_worldgen_level *level, const char *name);

    // For writes that change nothing but the block: the states of the section there, to be set
    // directly and added to `*log` unless that is NULL. Only if the site `is_exposed`.
    sc_state *(*expose)(sc_worldgen_level *level, sc_pos pos, sc_block_edits **log);
} sc_worldgen_writer;

// Supplies a chunk of the outer ring when it is first read, and puts it among the site's chunks.
typedef struct {
    sc_chunk *(*load)(void *context, sc_chunk_pos pos);
    void *context;
} sc_worldgen_loader;

struct sc_worldgen_level {
    sc_view view; // first, so that a view's hooks can find their site
    const sc_worldgen_dimension *world;
    const sc_worldgen_writer *writer;
    sc_set_order set_order;
    bool is_live;    // a sapling or bone meal, and not generation
    bool is_exposed; // nobody need see its writes one by one
    sc_chunk_pos centre;
    int32_t min_y, end_y;   // end_y is the first y above the world
    int32_t highest_ground; // of SC_OCEAN_FLOOR_WG where it can be written, unless it is live
    sc_chunk *chunks[SC_WORLDGEN_SIDE][SC_WORLDGEN_SIDE]; // by x, then z; NULL reads as air
    sc_worldgen_loader loader; // if set, it is asked for those that are NULL
    SC_LIST(sc_worldgen_tag) block_entities, entities; // in the order they were made
    sc_arena arena; // for those, and for scratch; lasts for one chunk
};

// Beside the flags of sim/level/writes.h: the write leaves the heightmaps alone, as an ore's does.
enum { SC_KEEP_HEIGHTS = 1 << 15 };

static inline sc_pos sc_offset(sc_pos pos, int32_t x, int32_t y, int32_t z) {
    return (sc_pos){pos.x + x, pos.y + y, pos.z + z};
}

// The chunk of that column from the site's loader; NULL if it has none.
__attribute__((cold)) sc_chunk *sc_worldgen_load(const sc_worldgen_level *level, int32_t x,
                                                 int32_t z);

static inline sc_chunk *sc_worldgen_chunk(const sc_worldgen_level *level, int32_t x, int32_t z) {
    uint32_t column = (uint32_t)((x >> 4) - level->centre.x + SC_WORLDGEN_RADIUS),
             row = (uint32_t)((z >> 4) - level->centre.z + SC_WORLDGEN_RADIUS);
    if (G_UNLIKELY(column >= SC_WORLDGEN_SIDE || row >= SC_WORLDGEN_SIDE))
        return NULL;
    sc_chunk *chunk = level->chunks[column][row];
    return G_LIKELY(chunk) ? chunk : sc_worldgen_load(level, x, z);
}

// Where the site keeps a chunk, which must be within SC_WORLDGEN_RADIUS of its centre.
static inline sc_chunk **sc_worldgen_slot(sc_worldgen_level *level, sc_chunk_pos pos) {
    return &level->chunks[pos.x - level->centre.x + SC_WORLDGEN_RADIUS]
                         [pos.z - level->centre.z + SC_WORLDGEN_RADIUS];
}

static inline bool sc_worldgen_holds_y(const sc_worldgen_level *level, int32_t y) {
    return y >= level->min_y && y < level->end_y;
}

// Whether the column is in the middle 3 by 3 chunks. The height is not looked at.
static inline bool sc_worldgen_can_write(const sc_worldgen_level *level, sc_pos pos) {
    return (uint32_t)((pos.x >> 4) - level->centre.x + 1) < 3 &&
           (uint32_t)((pos.z >> 4) - level->centre.z + 1) < 3;
}

// Void air above and below the world.
static inline sc_state sc_worldgen_get_block(const sc_worldgen_level *level, sc_pos pos) {
    if (!sc_worldgen_holds_y(level, pos.y))
        return sc_default_state(SC_BLOCK_VOID_AIR);
    const sc_chunk *chunk = sc_worldgen_chunk(level, pos.x, pos.z);
    return chunk ? sc_section_get(&chunk->sections[(pos.y - level->min_y) >> 4],
                                  sc_block_index(pos.x, pos.y, pos.z))
                 : SC_AIR;
}

static inline sc_state sc_worldgen_beside(const sc_worldgen_level *level, sc_pos pos,
                                          sc_direction side) {
    return sc_worldgen_get_block(level, sc_step(pos, side));
}

static inline bool sc_worldgen_is(const sc_worldgen_level *level, sc_pos pos, sc_block block) {
    return sc_state_is(sc_worldgen_get_block(level, pos), block);
}

static inline bool sc_worldgen_is_air(const sc_worldgen_level *level, sc_pos pos) {
    return sc_state_has(sc_worldgen_get_block(level, pos), SC_IS_AIR);
}

static inline bool sc_worldgen_tagged(const sc_worldgen_level *level, sc_pos pos, sc_rule_tag tag) {
    return sc_tagged(&level->view, tag, sc_worldgen_get_block(level, pos));
}

// The game's setBlock. False, with nothing done, where the site cannot be written. In generation
// only SC_KEEP_SHAPES matters: without it, mushrooms, soul sand and magma leave a mark.
static inline bool sc_worldgen_write(sc_worldgen_level *level, sc_pos pos, sc_state state,
                                     unsigned flags) {
    if (!sc_worldgen_can_write(level, pos))
        return false;
    if (sc_worldgen_holds_y(level, pos.y))
        level->writer->set(level, pos, state, flags);
    return true;
}

// With the flags that most features use: shapes follow, and neighbours are not told.
static inline bool sc_worldgen_set_state(sc_worldgen_level *level, sc_pos pos, sc_state state) {
    return sc_worldgen_write(level, pos, state, 0);
}

static inline bool sc_worldgen_set_block(sc_worldgen_level *level, sc_pos pos, sc_block block) {
    return sc_worldgen_set_state(level, pos, sc_default_state(block));
}

// Breaks a block and leaves its fluid. In a live level it drops its loot.
static inline void sc_worldgen_destroy(sc_worldgen_level *level, sc_pos pos) {
    if (sc_worldgen_can_write(level, pos) && !sc_worldgen_is_air(level, pos))
        level->writer->destroy(level, pos);
}

// Names what makes the writes that follow, for whoever watches. `name` must outlast the job.
static inline void sc_worldgen_begin(sc_worldgen_level *level, const char *name) {
    level->writer->begin(level, name);
}

// The first free y of a column. The two _WG heightmaps stay as the carvers left them.
int32_t sc_worldgen_height(const sc_worldgen_level *level, sc_heightmap_kind kind, int32_t x,
                           int32_t z);

// The zoomed biome, as an index into the world's biomes.
sc_biome_id sc_worldgen_biome(const sc_worldgen_level *level, sc_pos pos);
bool sc_worldgen_biome_is_in(const sc_worldgen_level *level, sc_pos pos,
                             const sc_biome_set *biomes);

// Whether snow falls and water freezes there, in that biome.
bool sc_worldgen_is_cold(const sc_worldgen_level *level, sc_biome_id biome, sc_pos pos);

// The game's canSurvive and updateShape. The second changes no block itself.
bool sc_worldgen_can_survive(sc_worldgen_level *level, sc_pos pos, sc_state state);
sc_state sc_worldgen_update_shape(sc_worldgen_level *level, sc_shape_change change);

// The state after a shape update from each side, in the game's order.
sc_state sc_worldgen_update_from_neighbour_shapes(sc_worldgen_level *level, sc_pos pos,
                                                  sc_state state);

// In generation every tick is saved with no delay, as the game saves it.
void sc_worldgen_tick_block(sc_worldgen_level *level, sc_pos pos, sc_block block,
                            int32_t delay_ticks);

// For the fluid of that state. Nothing if it has none.
void sc_worldgen_tick_fluid(sc_worldgen_level *level, sc_pos pos, sc_state state,
                            int32_t delay_ticks);

// Has the block looked at again when its chunk comes alive.
void sc_worldgen_mark(sc_worldgen_level *level, sc_pos pos);

// Marks up to two blocks above, stopping at air.
void sc_worldgen_mark_above(sc_worldgen_level *level, sc_pos pos);

// The compound of the block entity there, with its id and position, to be filled from the site's
// arena. NULL if the block has none, or if the site cannot be written there.
sc_nbt *sc_worldgen_block_entity(sc_worldgen_level *level, sc_pos pos);

// Starts the compound afresh, for a block that has just been set.
sc_nbt *sc_worldgen_new_block_entity(sc_worldgen_level *level, sc_pos pos, sc_state state);

// Sets the mob of the spawner there. `id` has its namespace, and must outlast the site.
void sc_worldgen_set_spawner(sc_worldgen_level *level, sc_pos pos, const char *id);

// Gives a container its loot table, with a seed drawn from `random`, unless there is none there.
// `table` has its namespace, and must outlast the site.
void sc_worldgen_set_loot(sc_worldgen_level *level, sc_pos pos, const char *table,
                          sc_random *random);

// Adds an entity and returns its compound, which has "id" and "Pos", to be filled likewise.
sc_nbt *sc_worldgen_add_entity(sc_worldgen_level *level, const char *short_name, sc_vec pos);
