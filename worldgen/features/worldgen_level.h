// The game's WorldGenLevel: the few chunks that a feature or a structure piece may read and write.
//
// Reads go straight to the chunks, and writes go through a table of hooks. There are two kinds:
// worldgen_region.h decorates a chunk during generation, and live.h grows a feature in a running
// level.
#pragma once

#include "sim/base/block_offsets.h"
#include "sim/base/pos_set.h"
#include "sim/data/nbt_edit.h"
#include "sim/data/water.h"
#include "sim/level/writes.h"
#include "worldgen/biome/temperature.h"

// A level spans 5 by 5 chunks. The middle 3 by 3 can be written. The ring around them can only be
// read, and may be missing.
enum { SC_WORLDGEN_RADIUS = 2, SC_WORLDGEN_SIDE = 2 * SC_WORLDGEN_RADIUS + 1 };

// What all the WorldGenLevels of a dimension share.
typedef struct {
    int64_t seed, zoom_seed; // the world's seed, and its hash that the biome zoom uses
    sc_dimension_type dimension;
    int32_t sea_level;
    const sc_biome_source *biomes;
    sc_temperature_noise temperature_noise;
    sc_rule_tags tags;
    sc_random_factory region_randoms; // seeds each WorldGenRegion's own random source
} sc_worldgen_dimension;

typedef struct sc_worldgen_level sc_worldgen_level;

// The NBT of a block entity or an entity that generation made, and the block that it is in.
typedef struct {
    sc_pos pos;
    sc_nbt *tag;
} sc_worldgen_tag;

// One write of a block, within a chunk that is known from the context.
typedef struct {
    int16_t y;
    uint8_t column; // as sc_column_index gives it
    sc_state state;
} sc_block_edit;

typedef SC_LIST(sc_block_edit) sc_block_edits;

// The hooks that carry out a level's changes. Call them through the functions below, which check
// the position first. `flags` are those of sim/level/writes.h.
typedef struct {
    void (*set)(sc_worldgen_level *level, sc_pos pos, sc_state state, unsigned flags);
    void (*destroy)(sc_worldgen_level *level, sc_pos pos);
    void (*mark)(sc_worldgen_level *level, sc_pos pos);
    void (*begin)(sc_worldgen_level *level, const char *name, int64_t seed);

    // The fast path for writes that change nothing but the block. Returns the states of the section
    // at `pos`, for the caller to set. The caller must also append each write to `*log`, unless
    // that is NULL. Use it only if the level has `allows_direct_writes`.
    sc_state *(*section_to_edit)(sc_worldgen_level *level, sc_pos pos, sc_block_edits **log);

    // Returns whether an entity is in the way of a block. Only a live level has this.
    bool (*is_obstructed)(sc_worldgen_level *level, sc_pos pos);
} sc_worldgen_writer;

// Supplies a chunk of the outer ring when it is first read. `load` also stores it in the level's
// `chunks`, so that it is asked only once.
typedef struct {
    sc_chunk *(*load)(void *context, sc_chunk_pos pos);
    void *context;
} sc_worldgen_loader;

// Is told what features read, so that a check can tell what their results depend on. Every
// hook but `placement` may be NULL.
typedef struct {
    void (*block)(void *context, sc_pos pos, sc_state state);
    void (*height)(void *context, sc_heightmap_kind kind, sc_pos first_free);
    // The feature asks only whether the ground, by OCEAN_FLOOR_WG, comes up to that position.
    void (*ground)(void *context, sc_pos pos);
    void (*light)(void *context, sc_pos pos);
    // A structure depends on which of its chunks came first, or on whether this one was reloaded.
    void (*history)(void *context);
    // The piece that has begun is a template, whose blocks draw none of the run's random numbers.
    void (*fixed_blocks)(void *context);
    // A placement begins: a placed feature has drawn a column, or a structure comes to a piece.
    void (*placement)(void *context, sc_pos origin);
    void *context;
    // Placed features pass every rarity filter, and carry on past their counts. That shows where a
    // generator with higher counts or chances would put them.
    bool is_generous;
} sc_worldgen_reader;

// The chunks around one centre chunk, and what has been made in them.
struct sc_worldgen_level {
    sc_view view; // first, so that the view's hooks can cast it to the level
    const sc_worldgen_dimension *world;
    const sc_worldgen_writer *writer;
    const sc_worldgen_reader *reader; // or NULL
    sc_set_order set_order;           // how sets of positions iterate
    bool was_reloaded;                // the centre chunk has been saved and read back
    bool is_live; // it is a running level, where a sapling or bone meal grows the feature
    bool allows_direct_writes; // nothing watches single writes: see `section_to_edit`
    sc_chunk_pos centre;
    int32_t min_y, end_y; // end_y is the first y above the world
    // The greatest SC_OCEAN_FLOOR_WG height in the writable chunks. It is not set in a live level.
    int32_t highest_ground;
    sc_chunk *chunks[SC_WORLDGEN_SIDE][SC_WORLDGEN_SIDE]; // by x, then z; NULL reads as air
    sc_worldgen_loader loader;                            // if set, it is asked for NULL chunks
    SC_LIST(sc_worldgen_tag) block_entities, entities;    // in the order they were made
    SC_LIST(sc_worldgen_tag) settled_pieces; // each at a position in the chunk of its start
    sc_arena arena; // owns those lists, their tags and scratch, until the chunk is decorated
};

// One more flag, besides those of sim/level/writes.h: the write leaves the heightmaps alone. The
// game's ores do so, since they write straight into the sections.
enum { SC_KEEP_HEIGHTS = 1 << 15 };

// The slow path of sc_worldgen_chunk: asks the level's loader for the chunk. Returns NULL if there
// is no loader.
__attribute__((cold)) sc_chunk *sc_worldgen_load(const sc_worldgen_level *level, int32_t x,
                                                 int32_t z);

// The chunk that holds the block column (x, z), or NULL if the level lacks it.
static inline sc_chunk *sc_worldgen_chunk(const sc_worldgen_level *level, int32_t x, int32_t z) {
    uint32_t column = (uint32_t)((x >> 4) - level->centre.x + SC_WORLDGEN_RADIUS),
             row = (uint32_t)((z >> 4) - level->centre.z + SC_WORLDGEN_RADIUS);
    if (G_UNLIKELY(column >= SC_WORLDGEN_SIDE || row >= SC_WORLDGEN_SIDE))
        return NULL;
    sc_chunk *chunk = level->chunks[column][row];
    return G_LIKELY(chunk) ? chunk : sc_worldgen_load(level, x, z);
}

// The entry of `chunks` for a chunk, which must be within SC_WORLDGEN_RADIUS of the centre.
static inline sc_chunk **sc_worldgen_slot(sc_worldgen_level *level, sc_chunk_pos pos) {
    return &level->chunks[pos.x - level->centre.x + SC_WORLDGEN_RADIUS]
                         [pos.z - level->centre.z + SC_WORLDGEN_RADIUS];
}

// Whether y is within the world's build height.
static inline bool sc_worldgen_holds_y(const sc_worldgen_level *level, int32_t y) {
    return y >= level->min_y && y < level->end_y;
}

// The game's ensureCanWrite: whether the position is in the middle 3 by 3 chunks, at any y.
static inline bool sc_worldgen_can_write(const sc_worldgen_level *level, sc_pos pos) {
    return (uint32_t)((pos.x >> 4) - level->centre.x + 1) < 3 &&
           (uint32_t)((pos.z >> 4) - level->centre.z + 1) < 3;
}

// Tells the level's reader of a block that was read, and returns its state.
__attribute__((cold)) sc_state sc_worldgen_report_read(const sc_worldgen_level *level, sc_pos pos,
                                                       sc_state state);

// Tells the level's reader, if it has one, that a placement begins.
static inline void sc_worldgen_begin_placement(const sc_worldgen_level *level, sc_pos origin) {
    if (G_UNLIKELY(level->reader))
        level->reader->placement(level->reader->context, origin);
}

// The block at a position. It is void air above and below the world, and air in a missing chunk.
static inline sc_state sc_worldgen_get_block(const sc_worldgen_level *level, sc_pos pos) {
    if (!sc_worldgen_holds_y(level, pos.y))
        return sc_default_state(SC_BLOCK_VOID_AIR);
    const sc_chunk *chunk = sc_worldgen_chunk(level, pos.x, pos.z);
    sc_state state = chunk ? sc_section_get(&chunk->sections[(pos.y - level->min_y) >> 4],
                                            sc_block_index(pos.x, pos.y, pos.z))
                           : SC_AIR;
    return G_UNLIKELY(level->reader) ? sc_worldgen_report_read(level, pos, state) : state;
}

// The neighbouring block on that side.
static inline sc_state sc_worldgen_beside(const sc_worldgen_level *level, sc_pos pos,
                                          sc_direction side) {
    return sc_worldgen_get_block(level, sc_step(pos, side));
}

// Whether the block there is `block`, in any state.
static inline bool sc_worldgen_is(const sc_worldgen_level *level, sc_pos pos, sc_block block) {
    return sc_state_is(sc_worldgen_get_block(level, pos), block);
}

// The game's isEmptyBlock: whether the block there is any kind of air.
static inline bool sc_worldgen_is_air(const sc_worldgen_level *level, sc_pos pos) {
    return sc_state_has(sc_worldgen_get_block(level, pos), SC_IS_AIR);
}

// Whether the block there is in the tag.
static inline bool sc_worldgen_tagged(const sc_worldgen_level *level, sc_pos pos, sc_rule_tag tag) {
    return sc_tagged(&level->view, tag, sc_worldgen_get_block(level, pos));
}

// The game's setBlock. Outside the writable chunks it does nothing and returns false. Above and
// below the world it does nothing and returns true.
//
// Of the game's flags, only SC_UPDATE_KNOWN_SHAPE matters during generation: without it, mushrooms,
// soul sand and magma leave a post-processing mark.
static inline bool sc_worldgen_write(sc_worldgen_level *level, sc_pos pos, sc_state state,
                                     unsigned flags) {
    if (!sc_worldgen_can_write(level, pos))
        return false;
    if (sc_worldgen_holds_y(level, pos.y))
        level->writer->set(level, pos, state, flags);
    return true;
}

// Sets a block with the flags that most features use: shape updates, but no neighbour updates.
static inline bool sc_worldgen_set_state(sc_worldgen_level *level, sc_pos pos, sc_state state) {
    return sc_worldgen_write(level, pos, state, 0);
}

// Does the same with the block's default state.
static inline bool sc_worldgen_set_block(sc_worldgen_level *level, sc_pos pos, sc_block block) {
    return sc_worldgen_set_state(level, pos, sc_default_state(block));
}

// Breaks a block and leaves its fluid. In a live level it drops its loot.
static inline void sc_worldgen_destroy(sc_worldgen_level *level, sc_pos pos) {
    if (sc_worldgen_can_write(level, pos) && !sc_worldgen_is_air(level, pos))
        level->writer->destroy(level, pos);
}

// Names the feature or structure that makes the following writes, and gives its seed, for the
// region's watcher. `name` must outlast the job.
static inline void sc_worldgen_begin(sc_worldgen_level *level, const char *name, int64_t seed) {
    level->writer->begin(level, name, seed);
}

// The lowest y above a column's top block, by that heightmap. During generation the two _WG
// heightmaps stay as the carvers left them. A running level lacks them, and answers from their live
// counterparts.
int32_t sc_worldgen_height(const sc_worldgen_level *level, sc_heightmap_kind kind, int32_t x,
                           int32_t z);

// Whether the position is at or below its column's OCEAN_FLOOR_WG height.
bool sc_worldgen_ground_reaches(const sc_worldgen_level *level, sc_pos pos);

// The biome of a block, after the biome zoom (BiomeManager), as an index into the world's biomes.
sc_biome_id sc_worldgen_biome(const sc_worldgen_level *level, sc_pos pos);

// Whether that biome is in the set. This is cheaper than asking for the biome, since it can often
// skip the zoom.
bool sc_worldgen_biome_is_in(const sc_worldgen_level *level, sc_pos pos,
                             const sc_biome_set *biomes);

// Whether the biome is cold enough at that position for snow to fall and water to freeze.
bool sc_worldgen_is_cold(const sc_worldgen_level *level, sc_biome_id biome, sc_pos pos);

// The game's canSurvive: whether the state would have the support that it needs there.
bool sc_worldgen_can_survive(sc_worldgen_level *level, sc_pos pos, sc_state state);

// The game's updateShape. It returns the new state and may schedule ticks, but sets no block.
sc_state sc_worldgen_update_shape(sc_worldgen_level *level, sc_shape_change change);

// The game's updateFromNeighbourShapes: the state after a shape update from each side in turn.
sc_state sc_worldgen_update_from_neighbour_shapes(sc_worldgen_level *level, sc_pos pos,
                                                  sc_state state);

// Schedules a block tick. During generation the delay is dropped, because the game saves every such
// tick with a delay of 0.
void sc_worldgen_tick_block(sc_worldgen_level *level, sc_pos pos, sc_block block,
                            int32_t delay_ticks);

// Schedules a tick for the fluid of `state`, if it has one.
void sc_worldgen_tick_fluid(sc_worldgen_level *level, sc_pos pos, sc_state state,
                            int32_t delay_ticks);

// Leaves a post-processing mark (markPosForPostprocessing). When the chunk first runs, a marked
// fluid flows and a marked block takes its shape from its neighbours.
void sc_worldgen_mark_for_post_processing(sc_worldgen_level *level, sc_pos pos);

// Marks up to two blocks above `pos` for post-processing, stopping at air. That removes plants
// whose ground has been replaced.
void sc_worldgen_mark_above_for_post_processing(sc_worldgen_level *level, sc_pos pos);

// The compound of the block entity there, which has at least its id and position. Allocate what you
// add to it from the level's arena. Returns NULL if the block has no block entity, or if the level
// cannot be written there.
sc_nbt *sc_worldgen_block_entity(sc_worldgen_level *level, sc_pos pos);

// Starts a new compound for a block that has just been set. It replaces any earlier one there.
sc_nbt *sc_worldgen_new_block_entity(sc_worldgen_level *level, sc_pos pos, sc_state state);

// Sets the mob of the spawner there. `id` includes its namespace, and must outlast the level.
void sc_worldgen_set_spawner(sc_worldgen_level *level, sc_pos pos, const char *id);

// Gives the container there a loot table, with a seed drawn from `random`. If there is no block
// entity, nothing is drawn. `table` includes its namespace, and must outlast the level.
void sc_worldgen_set_loot(sc_worldgen_level *level, sc_pos pos, const char *table,
                          sc_random *random);

// Adds an entity and returns its compound, which has "id" and "Pos". Allocate what you add to it
// from the level's arena.
sc_nbt *sc_worldgen_add_entity(sc_worldgen_level *level, const char *short_name, sc_vec pos);
