// A level's scheduled ticks and block events: adding to them, and asking what they hold.
#pragma once

#include "sim/level/reads.h"

// A redstone torch that went out. Too many in a short time burn it out.
typedef struct {
    sc_pos pos;
    int64_t game_time;
} sc_torch_toggle;

// The work that blocks have put off, and what they remember between ticks.
typedef struct sc_level_queues {
    sc_schedule schedules[SC_TICK_KINDS];
    int64_t next_tick_order;
    SC_LIST(sc_block_event) events;
    size_t events_done; // how many of them this tick has run so far
    SC_LIST(sc_torch_toggle) torch_toggles;
} sc_level_queues;

// Give the level this part, and free what its arena does not own.
void sc_queues_create(sc_level *level);
void sc_queues_free(sc_level *level);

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
