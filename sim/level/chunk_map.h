// The chunks that a level has loaded, and the caches through which blocks are found in them.
#pragma once

#include "sim/level/rules.h"
#include "sim/level/scheduled_ticks.h"
#include "sim/level/ticket.h"

enum { SC_NEAR_CHUNKS = 32, SC_NEAR_SECTIONS = 4096, SC_MAX_LIVE_CHUNKS = 1 << 16 };

// The lowest that its tickets give a chunk. Above SC_LOADED_LEVEL they are not exact.
typedef struct {
    int32_t loading, simulation;
} sc_chunk_levels;

#define SC_NO_LEVELS ((sc_chunk_levels){SC_UNLOADED_LEVEL, SC_UNLOADED_LEVEL})

typedef SC_LIST(sc_entity *) sc_entities;
typedef SC_LIST(sc_block_entity *) sc_block_entities;

// The blocks of a section that take random ticks.
typedef struct {
    uint16_t count;
    uint16_t layers; // a bit for each y that has, or has had, one
} sc_growing;

typedef struct {
    sc_chunk_pos pos;
    sc_chunk *chunk;
    sc_growing *growing; // for each section
    int32_t growing_total;
    sc_tick_queue ticks[SC_TICK_KINDS];
    sc_pending_index events;
    sc_block_entity ***block_entity_at; // by section, then by block; each level is made when needed
    sc_block_entities block_entities;   // in no order
    sc_entities entities;               // in no order
    sc_chunk_levels levels;
    bool ticks_entities, is_touched, is_leaving;
    bool is_fresh;   // it was loaded since the level last forgot its changes
    sc_arena arena;  // owns the lists above
    sc_arena packed; // holds the chunk's entities and block entities as NBT
} sc_live_chunk;

typedef SC_LIST(sc_live_chunk *) sc_live_chunks;

// A section that was read lately.
typedef struct {
    sc_pos section;
    sc_state *blocks;
    sc_live_chunk *live; // NULL outside the world's height
} sc_near_section;

typedef struct {
    GHashTable *by_position;
    sc_live_chunks active; // those that get random ticks, sorted
    bool are_active_stale;
    sc_live_chunk *near[SC_NEAR_CHUNKS][SC_NEAR_CHUNKS];
    sc_near_section near_sections[SC_NEAR_SECTIONS];
    // What an empty section and one outside the world read as. Nothing writes to them.
    sc_state all_air[SC_SECTION_BLOCKS], all_void[SC_SECTION_BLOCKS];
} sc_chunk_map;
