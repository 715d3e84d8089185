// The order of a game tick. It follows the game's, and is behaviour: machines depend on it.
//
// 1. Players move, as their packets move them between two of the game's ticks.
// 2. The weather moves on, sleepers pass the night, and the time of day moves on.
// 3. Chunks that no ticket reaches are unloaded, and the game time goes up.
// 4. Each level in turn, the overworld first, runs:
//      a. scheduled block ticks;
//      b. scheduled fluid ticks;
//      c. tickets: timeouts, and those that follow players;
//      d. lightning and natural spawning, in the chunks near players;
//      e. precipitation and random ticks;
//      f. block events;
//      g. entities, each with despawning and portals first and its passengers after it;
//      h. block entity tickers.
//    A level that has been idle for SC_IDLE_TICKS skips the last two.
// 5. Players have the rest of their tick, such as effects, hunger and picking things up.
// 6. The players' tickets are moved again, and what was removed is freed.
//
// Neighbour updates and shape updates have no phase: they run inside whatever changes a block. A
// session's inputs come between ticks.
#include "sim/tick/tick.h"

#include "sim/blocks/building/sleeping.h"
#include "sim/entity/base_tick.h"
#include "sim/entity/mobs/despawning.h"
#include "sim/entity/player/player.h"
#include "sim/environment/chunk_ticks.h"
#include "sim/environment/dimension_change.h"
#include "sim/environment/dragon_fight.h"
#include "sim/environment/natural_spawner.h"
#include "sim/environment/saved_events.h"
#include "sim/environment/weather.h"
#include "sim/level/block_entities.h"
#include "sim/level/chunks.h"
#include "sim/level/entities.h"
#include "sim/level/foreign.h"
#include "sim/level/pending_index.h"
#include "sim/level/players.h"
#include "sim/level/projectiles.h"
#include "sim/level/queues.h"
#include "sim/level/reads.h"
#include "sim/level/scheduled_ticks.h"
#include "sim/level/tickets.h"
#include "sim/level/unloading.h"
#include "sim/level/world_border.h"
#include "sim/reach/roaming.h"

// A machine that keeps queuing block events would hang the game. Here it fails the level.
enum { MAX_EVENTS_PER_TICK = 1 << 24 };

static void mark_dirty(void *level, void *live) {
    sc_mark_chunk_dirty(level, live);
}

void sc_run_scheduled_tick(sc_level *level, sc_tick_kind kind, sc_pos pos, uint16_t type) {
    sc_state state = sc_get_block(level, pos);
    if (kind == SC_FLUID_TICKS) {
        if (sc_state_has(state, SC_HAS_FLUID) && sc_fluid_type_of(sc_state_fluid[state]) == type)
            level->rules.tick_fluid(level, pos, state);
    } else if (sc_state_is(state, type) && sc_rules_of(level, state)->tick) {
        sc_rules_of(level, state)->tick(level, pos, state);
    }
}

// All the ticks that are due are collected first, so one that they schedule waits for a later game
// tick.
static void run_scheduled(sc_level *level, sc_tick_kind kind) {
    sc_schedule *schedule = &level->queues->schedules[kind];
    sc_schedule_collect(schedule, level->game_time, mark_dirty, level);
    for (const sc_tick *tick = sc_schedule_next(schedule); tick;
         tick = sc_schedule_next(schedule)) {
        sc_emit_trace_event(level, kind == SC_BLOCK_TICKS ? SC_DID_BLOCK_TICK : SC_DID_FLUID_TICK,
                            tick->pos, 0, tick->priority);
        sc_run_scheduled_tick(level, kind, tick->pos, tick->type);
    }
}

// An event that is queued during this phase also runs in it. Those in chunks that are not block
// ticking move to the front of the queue, and go on waiting.
static void run_block_events(sc_level *level) {
    sc_level_queues *queues = level->queues;
    size_t kept = 0;
    while (queues->events_done < queues->events.count && !sc_failed(&level->error)) {
        sc_block_event event = queues->events.items[queues->events_done++];
        sc_live_chunk *live = sc_loaded_chunk(level, sc_chunk_of(event.pos));
        if (!live || !live->ticks[SC_BLOCK_TICKS].is_running) {
            queues->events.items[kept++] = event;
            continue;
        }
        sc_pending_index_count(&live->events, event.pos, event.block, -1);
        sc_emit_trace_event(level, SC_DID_BLOCK_EVENT, event.pos, event.action, event.detail);
        sc_state state = sc_get_block(level, event.pos);
        if (sc_state_is(state, event.block) && sc_rules_of(level, state)->trigger_event)
            sc_rules_of(level, state)->trigger_event(level, event, state);
        if (queues->events_done > MAX_EVENTS_PER_TICK)
            sc_fail(&level->error, "more than the limit of %d block events in one tick",
                    MAX_EVENTS_PER_TICK);
    }
    queues->events.count = kept;
    queues->events_done = 0;
}

// An entity goes through a portal at the start of the tick after it has entered, but a falling
// block or a projectile does so within its own tick.
static void run_entity(sc_level *level, sc_entity *entity) {
    bool has_left = entity->kind != SC_KIND_FALLING_BLOCK && !sc_is_projectile(entity) &&
                    !sc_is_still(entity) && sc_use_portal(entity);
    if (!has_left)
        sc_tick_entity(level, entity);
}

// An entity that is spawned during this phase first ticks in the next game tick. A passenger ticks
// with its vehicle.
static void run_entities(sc_level *level) {
    for (size_t i = 0, count = level->entities->all.count; i < count; i++) {
        sc_entity *entity = level->entities->all.items[i];
        if (entity->kind == SC_KIND_LIVING && entity->live_chunk &&
            entity->live_chunk->levels.loading <= SC_ENTITY_TICKING_LEVEL)
            sc_check_despawn(level, entity);
        if (entity->live_chunk && entity->live_chunk->ticks_entities && !sc_vehicle_of(entity))
            run_entity(level, entity);
        if (entity->kind == SC_KIND_LIVING && entity->live_chunk &&
            entity->live_chunk->ticks_entities)
            sc_follow_mob(level, entity);
    }
    sc_look_for_fights(level);
}

// A ticker that is added during this phase first runs in the next game tick.
static void run_block_entities(sc_level *level) {
    for (size_t i = 0, count = level->block_entities->tickers.count; i < count; i++) {
        sc_block_entity *entity = level->block_entities->tickers.items[i];
        if (entity->is_removed || !entity->live_chunk->ticks[SC_BLOCK_TICKS].is_running ||
            !sc_is_within_border(level, entity->pos))
            continue;
        sc_emit_trace_event(level, SC_DID_BLOCK_ENTITY, entity->pos, 0, 0);
        sc_rules_of(level, entity->state)->block_entity_tick(level, entity);
    }
}

static void tick_level(sc_level *level) {
    level->server->phase = SC_PHASE_BLOCK_TICKS;
    run_scheduled(level, SC_BLOCK_TICKS);
    level->server->phase = SC_PHASE_FLUID_TICKS;
    run_scheduled(level, SC_FLUID_TICKS);
    sc_run_foreign_ticks(level);
    level->server->phase = SC_PHASE_CHUNK_TICKS;
    sc_age_tickets(level);
    sc_update_player_tickets(level);
    sc_tick_chunks_near_players(level);
    sc_tick_chunks(level);
    level->server->phase = SC_PHASE_BLOCK_EVENTS;
    run_block_events(level);
    if (sc_stays_awake(level)) {
        level->server->phase = SC_PHASE_ENTITIES;
        sc_update_dragon_ticket(level);
        run_entities(level);
        level->server->phase = SC_PHASE_BLOCK_ENTITIES;
        run_block_entities(level);
    }
    if (level->border)
        sc_watch_world_border(level);
    if (level->saved_events)
        sc_watch_saved_events(level);
    level->server->phase = SC_PHASE_INPUTS;
}

// Returns the level that ticks next. A portal may open a level during a tick, which reorders the
// list, so no index can be kept. The new level ticks in this tick if it sorts later.
static sc_level *level_after(const sc_server *server, const sc_level *level) {
    size_t i = 0;
    while (server->levels.items[i++] != level)
        continue;
    return i < server->levels.count ? server->levels.items[i] : NULL;
}

// A player's tick may take it to another level, so they are all listed first.
static void tick_players(sc_server *server) {
    SC_AUTO sc_entities all = {0};
    SC_EACH_LEVEL (level, server) {
        for (size_t i = 0; i < level->entities->players.count; i++)
            SC_PUSH(all, level->entities->players.items[i]);
    }
    for (size_t i = 0; i < all.count; i++)
        if (!all.items[i]->is_removed)
            sc_tick_player(all.items[i]);
}

void sc_run_tick(sc_server *server) {
    SC_EACH_LEVEL (level, server) {
        for (size_t i = 0; i < level->entities->players.count; i++)
            sc_step_player(level->entities->players.items[i]);
    }
    if (server->run_tagged_functions)
        server->run_tagged_functions(server->context);
    sc_advance_weather(server->levels.items[0]);
    SC_EACH_LEVEL (level, server) {
        sc_pass_the_night(level);
    }
    sc_advance_clocks(server);
    SC_EACH_LEVEL (level, server) {
        sc_unload_chunks(level);
        sc_catch_up_post_processing(level);
        level->game_time++;
    }
    for (sc_level *level = server->levels.items[0]; level; level = level_after(server, level))
        tick_level(level);
    tick_players(server);
    sc_server_finish_changes(server);
}
