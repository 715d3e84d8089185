// A level's scheduled ticks and block events: adding to them, and asking what they hold.
#pragma once

#include "sim/level/reads.h"

// A time at which a redstone torch turned off. Too many of them close together burn the torch out.
typedef struct {
    sc_pos pos;
    int64_t game_time;
} sc_torch_toggle;

// The part of a level that holds its scheduled ticks and block events, and the recent torch
// toggles.
typedef struct sc_level_queues {
    sc_schedule schedules[SC_TICK_KINDS];
    int64_t next_tick_order; // the game's sub-tick counter
    SC_LIST(sc_block_event) events;
    size_t events_done; // how many of them this tick has run so far
    SC_LIST(sc_torch_toggle) torch_toggles;
} sc_level_queues;

// Gives a new level its queues.
void sc_queues_create(sc_level *level);

// Frees what the level's arena does not own of them.
void sc_queues_free(sc_level *level);

// Schedules a block tick or a fluid tick, unless one of that type is already waiting there. `type`
// is an sc_block or an sc_fluid_type. Within a game tick, the lowest tick priority runs first.
void sc_schedule_tick(sc_level *level, sc_tick_kind kind, sc_pos pos, uint16_t type,
                      int32_t delay_ticks, int32_t priority);

// Schedules a block tick for the state's block, at the normal priority.
static inline void sc_schedule_block(sc_level *level, sc_pos pos, sc_state state,
                                     int32_t delay_ticks) {
    sc_schedule_tick(level, SC_BLOCK_TICKS, pos, sc_state_block[state], delay_ticks, 0);
}

// Returns whether the block has a scheduled tick that has not yet been collected to run (the game's
// hasScheduledTick).
bool sc_has_tick(sc_level *level, sc_pos pos, sc_state state);

// Returns whether the block has a tick that was collected for this game tick and has not yet run
// (the game's willTickThisTick).
bool sc_will_tick_this_tick(sc_level *level, sc_pos pos, sc_state state);

// Queues a block event, unless an equal one is waiting: the game keeps them in an ordered set.
void sc_queue_block_event(sc_level *level, sc_block_event event);
