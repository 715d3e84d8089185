#include "sim/tick/tick.h"

#include "sim/entity/player.h"
#include "sim/environment/chunk_ticks.h"
#include "sim/environment/dimension_change.h"
#include "sim/environment/natural_spawner.h"
#include "sim/environment/weather.h"
#include "sim/level/block_entities.h"
#include "sim/level/players.h"
#include "sim/level/tickets.h"
#include "sim/level/unloading.h"

// A machine that feeds itself events would hang the game.
enum { MAX_EVENTS_PER_TICK = 1 << 24 };

static void touch(void *level, void *live) {
    sc_level_touch(level, live);
}

// All that are due are chosen first, so a tick scheduled now waits for a later game tick.
static void run_scheduled(sc_level *level, sc_tick_kind kind) {
    sc_schedule *schedule = &level->queues->schedules[kind];
    sc_schedule_collect(schedule, level->game_time, touch, level);
    for (const sc_tick *tick; (tick = sc_schedule_next(schedule));) {
        sc_state state = sc_get_block(level, tick->pos);
        sc_notify(level, kind == SC_BLOCK_TICKS ? SC_DID_BLOCK_TICK : SC_DID_FLUID_TICK, tick->pos,
                  0, tick->priority);
        if (kind == SC_FLUID_TICKS) {
            if (sc_state_has(state, SC_HAS_FLUID) &&
                sc_fluid_type_of(sc_state_fluid[state]) == tick->type)
                level->rules.tick_fluid(level, tick->pos, state);
        } else if (sc_state_is(state, tick->type) && sc_rules_of(level, state)->tick) {
            sc_rules_of(level, state)->tick(level, tick->pos, state);
        }
    }
}

// An event that is queued now runs now. Those in chunks that do not tick go on waiting.
static void run_block_events(sc_level *level) {
    size_t kept = 0;
    while (level->queues->events_done < level->queues->events.count && !sc_failed(&level->error)) {
        sc_block_event event = level->queues->events.items[level->queues->events_done++];
        sc_live_chunk *live = sc_loaded_chunk(level, sc_chunk_of(event.pos));
        if (!live || !live->ticks[SC_BLOCK_TICKS].is_running) {
            level->queues->events.items[kept++] = event;
            continue;
        }
        sc_pending_index_count(&live->events, event.pos, event.block, -1);
        sc_notify(level, SC_DID_BLOCK_EVENT, event.pos, event.action, event.detail);
        sc_state state = sc_get_block(level, event.pos);
        if (sc_state_is(state, event.block) && sc_rules_of(level, state)->event)
            sc_rules_of(level, state)->event(level, event, state);
        if (level->queues->events_done > MAX_EVENTS_PER_TICK)
            sc_fail(&level->error, "more than the limit of %d block events in one tick",
                    MAX_EVENTS_PER_TICK);
    }
    level->queues->events.count = kept;
    level->queues->events_done = 0;
}

static void run_entities(sc_level *level) {
    for (size_t i = 0, count = level->entities->all.count; i < count; i++) {
        sc_entity *entity = level->entities->all.items[i];
        if (entity->kind == SC_KIND_LIVING && entity->home &&
            entity->home->levels.loading <= SC_ENTITY_TICKING_LEVEL)
            sc_check_despawn(level, entity);
        if (!entity->home || !entity->home->ticks_entities || sc_vehicle_of(entity))
            continue;
        // A falling block goes through a portal in the tick that it enters; all else in the next.
        bool goes_at_once = entity->kind == SC_KIND_FALLING_BLOCK;
        if ((goes_at_once || !sc_use_portal(entity)) && !entity->player)
            sc_tick_entity(level, entity);
        if (goes_at_once)
            sc_use_portal(entity);
    }
}

static void run_block_entities(sc_level *level) {
    for (size_t i = 0, count = level->block_entities->tickers.count; i < count; i++) {
        sc_block_entity *entity = level->block_entities->tickers.items[i];
        if (entity->is_removed || !entity->home->ticks[SC_BLOCK_TICKS].is_running)
            continue;
        sc_notify(level, SC_DID_BLOCK_ENTITY, entity->pos, 0, 0);
        sc_rules_of(level, entity->state)->run(level, entity);
    }
}

static void tick_level(sc_level *level) {
    level->server->phase = SC_PHASE_BLOCK_TICKS;
    run_scheduled(level, SC_BLOCK_TICKS);
    level->server->phase = SC_PHASE_FLUID_TICKS;
    run_scheduled(level, SC_FLUID_TICKS);
    level->server->phase = SC_PHASE_CHUNK_TICKS;
    sc_age_tickets(level);
    sc_follow_players(level);
    sc_tick_chunks_near_players(level);
    sc_tick_chunks(level);
    level->server->phase = SC_PHASE_BLOCK_EVENTS;
    run_block_events(level);
    if (sc_stays_awake(level)) {
        level->server->phase = SC_PHASE_ENTITIES;
        sc_watch_the_end(level);
        run_entities(level);
        level->server->phase = SC_PHASE_BLOCK_ENTITIES;
        run_block_entities(level);
    }
    level->server->phase = SC_PHASE_INPUTS;
}

// A level that is opened during the tick has its turn if that is still to come.
static sc_level *level_after(const sc_server *server, const sc_level *level) {
    size_t i = 0;
    while (server->levels.items[i++] != level)
        continue;
    return i < server->levels.count ? server->levels.items[i] : NULL;
}

void sc_run_tick(sc_server *server) {
    SC_EACH_LEVEL (level, server) {
        for (size_t i = 0; i < level->entities->players.count; i++)
            sc_step_player(level->entities->players.items[i]);
    }
    sc_advance_weather(server->levels.items[0]);
    server->day_time += server->game_rules[SC_RULE_ADVANCE_TIME] != 0;
    SC_EACH_LEVEL (level, server) {
        sc_unload_strays(level);
        level->game_time++;
    }
    for (sc_level *level = server->levels.items[0]; level; level = level_after(server, level))
        tick_level(level);
    sc_settle_levels(server);
}
