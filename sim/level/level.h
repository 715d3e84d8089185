// A live world in one dimension.
#pragma once

#include "sim/level/notices.h"
#include "sim/level/scheduled_ticks.h"
#include "sim/level/server.h"
#include "sim/level/ticket.h"
#include "sim/light/light_engine.h"
#include "sim/spawning/spawn_settings.h"

enum {
    SC_NEAR_CHUNKS = 32,
    SC_NEAR_SECTIONS = 4096,
    SC_REMEMBERED_UPDATES = 512,
    SC_MAX_LIVE_CHUNKS = 1 << 16
};

typedef struct {
    bool has_precipitation, is_freezing;
    bool is_humid; // fire burns out faster
    const sc_spawn_settings *spawn_settings;
    const sc_names *flowers; // the configured features that bone meal plants
} sc_climate_here;

// What the level needs from whoever runs it.
typedef struct {
    // Gives the level a chunk for each position; they are distinct and sorted.
    bool (*load_chunks)(void *context, const sc_chunk_pos *positions, size_t count,
                        sc_chunk **chunks, sc_error *error);
    // Keeps a copy of a chunk that is being unloaded.
    void (*store_chunk)(void *context, const sc_chunk *chunk, sc_error *error);
    // A copy of a chunk that was stored or saved. NULL if that chunk has never been made.
    sc_chunk *(*read_stored)(void *context, sc_chunk_pos pos, sc_error *error);

    sc_climate_here (*climate)(void *context, sc_level *level, sc_pos pos);
    // That of the stored biome, whose borders are not blurred.
    const sc_spawn_settings *(*noise_spawn_settings)(void *context, sc_level *level, sc_pos pos);
    // What a structure there spawns in place of the biome's mobs, or NULL.
    const sc_spawn_list *(*structure_mobs)(void *context, sc_level *level, sc_pos pos,
                                           sc_mob_category category);
    // A configured feature of the packs. False if nothing grew.
    bool (*place_feature)(void *context, sc_level *level, const char *id, sc_pos pos);
    void *context;
} sc_host;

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
    sc_arena packed; // holds the chunk's entities and block entities as NBT
} sc_live_chunk;

// A section that was read lately.
typedef struct {
    sc_pos section;
    const sc_state *blocks;
    sc_live_chunk *live; // NULL outside the world's height
} sc_near_section;

typedef struct {
    sc_pos pos;
    sc_state old;
} sc_write;

// An entry of the neighbour updater: updates of one kind for some of the blocks around a position.
typedef struct {
    sc_pos pos;
    uint16_t source; // the block that changed; for shape updates, its state
    uint8_t kind;
    uint8_t turns; // a bit for each that is still to be told, in the order of its kind
    uint16_t flags, depth_left;
    uint64_t cause;
} sc_update;

// A block that has had an update at that moment.
typedef struct {
    sc_pos pos;
    uint64_t moment;
} sc_heard;

typedef struct {
    sc_pos pos;
    int64_t game_time;
} sc_torch_toggle;

struct sc_level {
    sc_view view; // first, so that its callbacks can find the level
    sc_rulebook rules;
    sc_host host;
    sc_watcher *watcher; // or NULL
    sc_error error;      // once set, the level is only fit to be freed

    sc_server *server;
    const char *dimension; // its name
    sc_dimension_role role;
    const sc_days *days;
    int32_t sea_level;

    int64_t game_time;       // the same in every level
    int32_t position_random; // picks the blocks that get random ticks
    sc_random random, entity_random;

    sc_tickets tickets;
    GHashTable *chunks;
    SC_LIST(sc_live_chunk *) active; // those that get random ticks, sorted
    bool are_active_stale;
    sc_live_chunk *near[SC_NEAR_CHUNKS][SC_NEAR_CHUNKS];
    sc_near_section near_sections[SC_NEAR_SECTIONS];
    sc_state all_air[SC_SECTION_BLOCKS], all_void[SC_SECTION_BLOCKS];

    sc_schedule schedules[SC_TICK_KINDS];
    int64_t next_tick_order;

    struct {
        SC_LIST(sc_update) stack;
        int32_t count, limit;
        uint64_t moment; // moves on with each chain, and with each change
        sc_heard heard[SC_REMEMBERED_UPDATES];
        uint8_t update_mask[SC_STATE_COUNT]; // the updates that each state could react to
    } updates;

    SC_LIST(sc_block_event) events;
    size_t events_done;

    // In ticking order. What is removed stays in memory until the next sweep.
    sc_entities entities, removed_entities;
    size_t solid_entities; // how many of them others collide with
    sc_block_entities tickers, removed_block_entities, spare_block_entities;
    int64_t next_arrival;
    sc_entities players; // in the order in which they came
    bool have_players_moved;

    // Light is behind by these until it is next read.
    sc_light_engine light_engine;
    SC_LIST(sc_chunk *) unlit;
    SC_LIST(sc_pos) light_changes;

    sc_vec *ray_steps; // made for the first explosion
    int32_t blast_depth;

    sc_obstacles obstacles; // scratch for one move
    SC_LIST(sc_torch_toggle) torch_toggles;

    // What happened since sc_level_forget_changes.
    SC_LIST(sc_write) writes;
    SC_LIST(sc_live_chunk *) touched;
};

// All that it points to must outlast the level.
typedef struct {
    const char *dimension;
    sc_dimension_type type;
    const sc_days *days;
    int32_t sea_level;
    const sc_rule_tags *tags;
    const sc_rulebook *rules;
    sc_host host;
} sc_level_options;

// Adds it to the server, which owns it.
sc_level *sc_level_create(sc_server *server, const sc_level_options *options);
void sc_level_free(sc_level *level);

// Loads the area under tickets that last only for this tick and the next.
void sc_load_for_a_read(sc_level *level, sc_area area);

// Empties the caches of the chunks and sections that were read lately.
void sc_level_forget_near(sc_level *level);

// Loads those that are not loaded yet. They must be distinct and sorted.
void sc_level_load(sc_level *level, const sc_chunk_pos *positions, size_t count);

// Brings a chunk to life, with its ticks, block entities and entities. The level owns it.
sc_live_chunk *sc_level_adopt(sc_level *level, sc_chunk *chunk, bool from_snapshot);

// The loaded chunks, sorted. Free the items.
typedef SC_LIST(sc_live_chunk *) sc_live_chunks;
sc_live_chunks sc_level_list_chunks(const sc_level *level);

// NULL if it is not loaded.
static inline sc_live_chunk *sc_loaded_chunk(sc_level *level, sc_chunk_pos pos) {
    sc_live_chunk **near = &level->near[pos.x & (SC_NEAR_CHUNKS - 1)][pos.z & (SC_NEAR_CHUNKS - 1)];
    if (!*near || !sc_chunk_pos_equal((*near)->pos, pos))
        *near = g_hash_table_lookup(level->chunks, &pos);
    return *near;
}

// Loads the chunk if need be, as the game does. NULL only once the level has failed.
static inline sc_live_chunk *sc_level_chunk(sc_level *level, sc_chunk_pos pos) {
    if (!sc_loaded_chunk(level, pos))
        sc_load_for_a_read(level, (sc_area){pos, pos});
    return sc_loaded_chunk(level, pos);
}

static inline bool sc_level_holds_y(const sc_level *level, int32_t y) {
    return (uint32_t)(y - level->view.dimension.min_y) < (uint32_t)level->view.dimension.height;
}

void sc_level_bring_near(sc_level *level, sc_pos section, sc_near_section *near);

static inline sc_near_section *sc_section_at(sc_level *level, sc_pos pos) {
    sc_pos section = {pos.x >> 4, pos.y >> 4, pos.z >> 4};
    sc_near_section *near =
        &level->near_sections[(section.x & 31) | (section.z & 31) << 5 | (section.y & 3) << 10];
    if (G_UNLIKELY((near->section.x ^ section.x) | (near->section.y ^ section.y) |
                   (near->section.z ^ section.z)))
        sc_level_bring_near(level, section, near);
    return near;
}

// Where a block is kept. It holds only until the next write.
static inline const sc_state *sc_cell_at(sc_level *level, sc_pos pos) {
    return &sc_section_at(level, pos)->blocks[sc_block_index(pos.x, pos.y, pos.z)];
}

static inline sc_state sc_get_block(sc_level *level, sc_pos pos) {
    return *sc_cell_at(level, pos);
}

static inline sc_state sc_get_beside(sc_level *level, sc_pos pos, sc_direction side) {
    return sc_get_block(level, sc_step(pos, side));
}

// A position with its cell, from which most neighbours are a fixed step away in memory.
typedef struct {
    sc_pos pos;
    const sc_state *cell;
} sc_spot;

static inline sc_spot sc_spot_at(sc_level *level, sc_pos pos) {
    return (sc_spot){pos, sc_cell_at(level, pos)};
}

static inline int sc_cell_stride(sc_direction side) {
    static const int16_t strides[] = {-256, 256, -16, 16, -1, 1};
    return strides[side];
}

// Whether its six neighbours are in the same section.
static inline bool sc_is_deep_in_section(sc_pos pos) {
    return (((pos.x + 1) & 14) != 0) & (((pos.y + 1) & 14) != 0) & (((pos.z + 1) & 14) != 0);
}

static inline sc_spot sc_spot_beside(sc_level *level, sc_spot spot, sc_direction side) {
    sc_pos pos = sc_step(spot.pos, side);
    bool is_same_section =
        ((pos.x ^ spot.pos.x) | (pos.y ^ spot.pos.y) | (pos.z ^ spot.pos.z)) >> 4 == 0;
    return (sc_spot){pos, G_LIKELY(is_same_section) ? spot.cell + sc_cell_stride(side)
                                                    : sc_cell_at(level, pos)};
}

static inline const sc_block_rules *sc_rules_of(const sc_level *level, sc_state state) {
    return level->rules.families[sc_family_of(state)];
}

static inline bool sc_can_survive(sc_level *level, sc_pos pos, sc_state state) {
    const sc_block_rules *rules = sc_rules_of(level, state);
    return !rules->can_survive || rules->can_survive(&level->view, pos, state);
}

static inline void sc_level_touch(sc_level *level, sc_live_chunk *live) {
    if (!live->is_touched)
        SC_PUSH(level->touched, live);
    live->is_touched = true;
}

void sc_tell_watcher(sc_level *level, sc_notice notice);

static inline void sc_notify(sc_level *level, sc_notice_kind kind, sc_pos pos, int32_t first,
                             int32_t second) {
    if (G_UNLIKELY(level->watcher))
        sc_tell_watcher(level, (sc_notice){kind, pos, first, second, 0, 0});
}

void sc_schedule_tick(sc_level *level, sc_tick_kind kind, sc_pos pos, uint16_t type,
                      int32_t delay_ticks, int32_t priority);

static inline void sc_schedule_block(sc_level *level, sc_pos pos, sc_state state,
                                     int32_t delay_ticks) {
    sc_schedule_tick(level, SC_BLOCK_TICKS, pos, sc_state_block[state], delay_ticks, 0);
}

// Whether the block has a tick waiting for a later game tick; and one still to run in this one.
bool sc_has_tick(sc_level *level, sc_pos pos, sc_state state);
bool sc_ticks_now(sc_level *level, sc_pos pos, sc_state state);

// Dropped if the same one is waiting.
void sc_queue_event(sc_level *level, sc_block_event event);

// Writes the pending ticks, the block entities and the entities into the chunk, as the game saves
// them. Delays count from `from_time`.
void sc_level_pack(sc_level *level, sc_live_chunk *live, int64_t from_time, bool for_snapshot);

// Two parts of that. The entities are returned, and the chunk keeps those that it had.
void sc_pack_ticks(sc_live_chunk *live, int64_t from_time);
sc_nbt *sc_pack_entities(sc_level *level, sc_live_chunk *live, sc_arena *arena, bool for_snapshot);

// Frees what was removed. Only between ticks.
void sc_level_sweep(sc_level *level);
void sc_level_forget_changes(sc_level *level);
void sc_note_unsupported(sc_level *level, sc_pos pos, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Makes a gap of something unsupported, and fails the level for any other error.
void sc_level_absorb(sc_level *level, sc_pos pos, const sc_error *error);
