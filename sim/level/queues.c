#include "sim/level/queues.h"

#include "sim/level/chunks.h"
#include "sim/level/pending_index.h"
#include "sim/level/scheduled_ticks.h"

void sc_queues_create(sc_level *level) {
    level->queues = SC_ARENA_NEW(&level->arena, sc_level_queues, 1);
    SC_OWN(&level->arena, level->queues->events);
    SC_OWN(&level->arena, level->queues->torch_toggles);
}

void sc_queues_free(sc_level *level) {
    for (int kind = 0; kind < SC_TICK_KINDS; kind++)
        sc_schedule_clear(&level->queues->schedules[kind]);
}

void sc_schedule_tick(sc_level *level, sc_tick_kind kind, sc_pos pos, uint16_t type,
                      int32_t delay_ticks, int32_t priority) {
    sc_live_chunk *live = sc_level_chunk(level, sc_chunk_of(pos));
    sc_tick tick = {.trigger = level->game_time + delay_ticks,
                    .order = level->queues->next_tick_order++,
                    .pos = pos,
                    .priority = priority,
                    .type = type};
    if (!live || !sc_schedule_add(&level->queues->schedules[kind], &live->ticks[kind], tick))
        return;
    sc_mark_chunk_dirty(level, live);
    sc_emit_trace_event(level, SC_DID_SCHEDULE, pos, delay_ticks, priority);
}

bool sc_has_tick(sc_level *level, sc_pos pos, sc_state state) {
    const sc_live_chunk *live = sc_section_at(level, pos)->live;
    return live && sc_tick_queue_has(&live->ticks[SC_BLOCK_TICKS], pos, sc_state_block[state]);
}

bool sc_will_tick_this_tick(sc_level *level, sc_pos pos, sc_state state) {
    const sc_live_chunk *live = sc_section_at(level, pos)->live;
    return live && sc_schedule_has_due(&level->queues->schedules[SC_BLOCK_TICKS],
                                       &live->ticks[SC_BLOCK_TICKS], pos, sc_state_block[state]);
}

// Returns whether an equal block event is queued and has not run yet.
static bool is_waiting(const sc_level *level, sc_block_event event) {
    for (size_t i = level->queues->events.count; i-- > level->queues->events_done;) {
        const sc_block_event *other = &level->queues->events.items[i];
        if (sc_pos_equal(other->pos, event.pos) && other->block == event.block &&
            other->action == event.action && other->detail == event.detail)
            return true;
    }
    return false;
}

void sc_queue_block_event(sc_level *level, sc_block_event event) {
    sc_live_chunk *live = sc_section_at(level, event.pos)->live;
    if (!live)
        return;
    bool is_repeat = sc_pending_index_find(&live->events, event.pos, event.block) != SC_ABSENT &&
                     is_waiting(level, event);
    sc_emit_trace_event(level, is_repeat ? SC_DID_DROP_EVENT : SC_DID_QUEUE_EVENT, event.pos,
                        event.action, event.detail);
    if (is_repeat)
        return;
    sc_pending_index_count(&live->events, event.pos, event.block, 1);
    SC_PUSH(level->queues->events, event);
}
