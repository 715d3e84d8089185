// A level is a live world in one dimension, as the game's ServerLevel is.
//
// This header holds only what every rule needs: the dimension, the time, the random sources and the
// chunks. Each other concern keeps its state in a part of its own, which is declared with the code
// that runs it. A file sees a part's members only if it includes that part's header.
#pragma once

#include "sim/level/chunk_map.h"
#include "sim/level/host.h"
#include "sim/level/server.h"

// A block that was changed, with the state that it had. In the level's own list that is the true
// state, which may be one of its chunk's foreign states.
typedef struct {
    sc_pos pos;
    sc_state old;
} sc_write;

// What has changed since sc_level_forget_changes, so that a recording need hash nothing else.
typedef struct {
    SC_LIST(sc_write) writes;
    sc_live_chunks dirty_chunks; // the dirty chunks
    // Goes up with each write and each chain of neighbour updates, and is never reset. While it
    // stays the same, a block that is updated again sees what it saw before.
    uint64_t version;
} sc_level_changes;

struct sc_level {
    sc_view view; // first, so that its callbacks can find the level
    sc_rulebook rules;
    sc_host host;
    sc_trace_listener *trace_listener; // the trace listener, or NULL
    sc_error error;                    // once set, the level is only fit to be freed
    sc_arena arena;                    // owns the parts below, and their lists

    sc_server *server;
    const char *dimension; // its name
    sc_dimension_role role;
    const sc_day_timelines *days; // the timelines of its day
    int32_t sea_level;

    int64_t game_time;       // the same in every level
    int32_t position_random; // picks the blocks that get random ticks
    sc_random random;        // the level's own generator
    int64_t next_arrival;    // numbers entities and block entities in the order in which they come

    int32_t listener_count; // how many block entities listen for game events

    // These are false unless some chunk may have a foreign block, or a tick of one to come.
    struct {
        bool has_blocks, has_waiting_ticks;
    } foreign;

    sc_chunk_map chunks;
    sc_level_changes changes;
    sc_obstacles obstacles; // scratch space, which each collision test overwrites

    struct sc_tickets *tickets;                   // tickets.h
    struct sc_level_queues *queues;               // queues.h
    struct sc_neighbour_updater *updater;         // private to neighbour_updates.c
    struct sc_entity_store *entities;             // entities.h
    struct sc_block_entity_store *block_entities; // block_entities.h
    struct sc_level_light *light;                 // lighting.h
    struct sc_level_unsupported *unsupported;     // unsupported.h
    struct sc_explosions *explosions;             // private to sim/explosion/explosion.c
    const struct sc_world_border *border;         // world_border.h; NULL at the world's edge
    const struct sc_saved_events *saved_events;   // saved_events.h; NULL if there are none
};

// Describes a new level. Everything that it points to must outlast the level.
typedef struct {
    const char *dimension;
    sc_dimension_type type;
    const sc_day_timelines *days;
    int32_t sea_level;
    const sc_rule_tags *tags;
    const sc_rulebook *rules;
    sc_host host;
} sc_level_options;

// Makes a level with no chunks loaded, and adds it to the server, which owns it.
sc_level *sc_level_create(sc_server *server, const sc_level_options *options);

// Frees a level, which may be NULL. Only its server calls this.
void sc_level_free(sc_level *level);

// Returns a new generator for something at that position, such as an entity (the game's
// RandomSource.create).
sc_random sc_new_random(sc_level *level, sc_pos pos);

// Returns how many ticks have run. Sessions and messages count these, and not the game time.
static inline int64_t sc_ticks_run(const sc_level *level) {
    return level->game_time - level->server->start_time;
}

// Returns whether y is within the dimension's height.
static inline bool sc_level_contains_y(const sc_level *level, int32_t y) {
    return (uint32_t)(y - level->view.dimension.min_y) < (uint32_t)level->view.dimension.height;
}

// Returns the hooks of the state's block family.
static inline const sc_block_rules *sc_rules_of(const sc_level *level, sc_state state) {
    return level->rules.families[sc_family_of(state)];
}

// Returns whether the state could stay at that position, as a torch can only with a support.
static inline bool sc_can_survive(sc_level *level, sc_pos pos, sc_state state) {
    const sc_block_rules *rules = sc_rules_of(level, state);
    return !rules->can_survive || rules->can_survive(&level->view, pos, state);
}

// Marks a chunk dirty: something in it has changed that a recording must hash again.
static inline void sc_mark_chunk_dirty(sc_level *level, sc_live_chunk *live) {
    if (!live->is_dirty)
        SC_PUSH(level->changes.dirty_chunks, live);
    live->is_dirty = true;
}

// Numbers an event, gives it its cause, and passes it to the trace listener, which must be set.
void sc_send_trace_event(sc_level *level, sc_trace_event event);

// Reports an event to the trace listener, if there is one. See sc_trace_event for `first` and
// `second`.
static inline void sc_emit_trace_event(sc_level *level, sc_trace_event_kind kind, sc_pos pos,
                                       int32_t first, int32_t second) {
    if (G_UNLIKELY(level->trace_listener))
        sc_send_trace_event(level, (sc_trace_event){kind, pos, first, second, 0, 0});
}

// Frees the entities and block entities that were removed. Call it only between ticks.
void sc_level_free_removed(sc_level *level);

// Empties the lists of writes, dirty chunks and relit chunks.
void sc_level_forget_changes(sc_level *level);

// Records that something would have acted at `pos`, had simctl a rule for it. The level goes on
// running. The text is a noun phrase, to which a report adds "is not supported".
void sc_note_unsupported(sc_level *level, sc_pos pos, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Does the same for something that could have changed anything in the world, as a command could.
void sc_note_unsupported_everywhere(sc_level *level, sc_pos pos, const char *what);

// Returns such a noun phrase for an error of the kind SC_UNSUPPORTED. Free it with g_free.
char *sc_unsupported_of_error(const sc_error *error);

// Records an error of the kind SC_UNSUPPORTED as sc_note_unsupported does. Any other error fails
// the level.
void sc_level_record_error(sc_level *level, sc_pos pos, const sc_error *error);
