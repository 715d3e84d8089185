// A level is a live world in one dimension, as the game's ServerLevel is.
//
// This header holds only what every rule needs: the dimension, the time, the random sources and the
// chunks. Each other concern keeps its state in a part of its own, which is declared with the code
// that runs it. A file sees a part's members only if it includes that part's header.
#pragma once

#include "sim/level/chunk_map.h"
#include "sim/level/host.h"
#include "sim/level/server.h"

// A block that was changed, with the state that it had.
typedef struct {
    sc_pos pos;
    sc_state old;
} sc_write;

// What has happened since sc_level_forget_changes. A recording hashes only this.
typedef struct {
    SC_LIST(sc_write) writes;
    sc_live_chunks touched;
    // Moves on with each write and each chain of updates, and is never reset. While it stands
    // still, a repeated update can do nothing new.
    uint64_t moment;
} sc_level_changes;

struct sc_level {
    sc_view view; // first, so that its callbacks can find the level
    sc_rulebook rules;
    sc_host host;
    sc_watcher *watcher; // or NULL
    sc_error error;      // once set, the level is only fit to be freed
    sc_arena arena;      // owns the parts below, and their lists

    sc_server *server;
    const char *dimension; // its name
    sc_dimension_role role;
    const sc_days *days;
    int32_t sea_level;

    int64_t game_time;       // the same in every level
    int32_t position_random; // picks the blocks that get random ticks
    sc_random random, entity_random;
    int64_t next_arrival; // numbers entities and block entities in the order in which they come

    sc_chunk_map chunks;
    sc_level_changes changes;
    sc_obstacles obstacles; // scratch for one move

    struct sc_tickets *tickets;                   // tickets.h
    struct sc_level_queues *queues;               // queues.h
    struct sc_neighbour_updater *updater;         // private to neighbour_updates.c
    struct sc_entity_store *entities;             // entities.h
    struct sc_block_entity_store *block_entities; // block_entities.h
    struct sc_level_light *light;                 // lighting.h
    struct sc_explosions *explosions;             // private to sim/explosion/explosion.c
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

static inline bool sc_level_holds_y(const sc_level *level, int32_t y) {
    return (uint32_t)(y - level->view.dimension.min_y) < (uint32_t)level->view.dimension.height;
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
        SC_PUSH(level->changes.touched, live);
    live->is_touched = true;
}

void sc_tell_watcher(sc_level *level, sc_notice notice);

static inline void sc_notify(sc_level *level, sc_notice_kind kind, sc_pos pos, int32_t first,
                             int32_t second) {
    if (G_UNLIKELY(level->watcher))
        sc_tell_watcher(level, (sc_notice){kind, pos, first, second, 0, 0});
}

// Frees what was removed. Only between ticks.
void sc_level_sweep(sc_level *level);
void sc_level_forget_changes(sc_level *level);
void sc_note_unsupported(sc_level *level, sc_pos pos, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Makes a gap of something unsupported, and fails the level for any other error.
void sc_level_absorb(sc_level *level, sc_pos pos, const sc_error *error);
