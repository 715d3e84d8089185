// The chunks that a level has loaded, and the caches through which blocks are found in them.
#pragma once

#include "sim/level/rules.h"
#include "sim/level/scheduled_ticks.h"
#include "sim/level/ticket.h"

// The side of the chunk cache, the size of the section cache, and the most chunks that a level may
// have loaded at once.
enum { SC_CHUNK_CACHE_SIDE = 32, SC_SECTION_CACHE_SIZE = 4096, SC_MAX_LIVE_CHUNKS = 1 << 16 };

// A chunk's two ticket levels: the lowest that it gets from the tickets that load, and from those
// that simulate. Values above SC_LOADED_LEVEL are not exact.
typedef struct {
    int32_t loading, simulation;
} sc_chunk_levels;

// The ticket levels of a chunk that no ticket reaches.
#define SC_NO_LEVELS ((sc_chunk_levels){SC_UNLOADED_LEVEL, SC_UNLOADED_LEVEL})

typedef SC_LIST(sc_entity *) sc_entities;
typedef SC_LIST(sc_block_entity *) sc_block_entities;

// Counts the blocks of a section that take random ticks, so that most random ticks need no read.
typedef struct {
    uint16_t count;
    uint16_t layers; // a bit for each y that has, or has had, such a block
} sc_random_ticking_blocks;

// A scheduled tick that simctl cannot run, because its block or its fluid is foreign.
typedef struct {
    sc_tick_kind kind;
    const char *type; // without `minecraft:`
    sc_pos pos;
    int32_t priority;
    int64_t trigger, order; // as in sc_tick
    bool is_named;          // it has come due, and has been named as unsupported
} sc_foreign_tick;

// A loaded chunk (the game's LevelChunk): the stored chunk, and what a running level adds to it.
typedef struct {
    sc_chunk_pos pos;
    sc_chunk *chunk;
    sc_random_ticking_blocks *random_ticking; // one for each section
    int32_t random_ticking_total;             // the sum of their counts
    sc_tick_queue ticks[SC_TICK_KINDS];       // its scheduled ticks
    sc_pending_index events;                  // where block events are waiting
    sc_block_entity ***block_entity_at;       // by section, then by block; made when first needed
    sc_block_entities block_entities;         // in no order
    sc_block_entities listeners; // those that hear game events, by section and then by arrival
    sc_entities entities;        // in no order
    SC_LIST(sc_foreign_tick) foreign_ticks;
    sc_chunk_levels levels;
    bool ticks_entities; // both of its ticket levels are entity ticking
    bool is_dirty;       // it is in the level's list of dirty chunks
    bool is_unloading;   // it is being unloaded
    bool is_fresh;       // it was loaded since the level last forgot its changes
    sc_arena arena;      // owns the lists above
    sc_arena packed;     // holds the chunk's entities and block entities as NBT
} sc_live_chunk;

typedef SC_LIST(sc_live_chunk *) sc_live_chunks;

// An entry of the section cache.
typedef struct {
    sc_pos section;      // in section coordinates
    sc_state *blocks;    // indexed by sc_block_index
    sc_live_chunk *live; // NULL outside the world's height
} sc_cached_section;

// The loaded chunks of a level. Both caches are direct-mapped: the low bits of a position pick one
// entry, which holds whatever was last asked for there.
typedef struct {
    GHashTable *by_position; // owns the chunks
    sc_live_chunks active;   // those that get random ticks, in their order
    bool are_active_stale;   // that list must be made again before it is used
    sc_live_chunk *chunk_cache[SC_CHUNK_CACHE_SIDE][SC_CHUNK_CACHE_SIDE];
    sc_cached_section section_cache[SC_SECTION_CACHE_SIZE];
    // What an empty section and one outside the world read as. Nothing writes to them.
    sc_state all_air[SC_SECTION_BLOCKS], all_void[SC_SECTION_BLOCKS];
} sc_chunk_map;
