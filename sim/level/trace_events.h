// Trace events: what a level reports, as it happens, to a listener that is tracing it. They are
// simctl's own, for traces and for comparing with captures, and are not the game's "game events".
#pragma once

#include "sim/data/blocks.h"

// The kinds of event. Code compares them by their order, so keep each in its group.
typedef enum {
    // Work that starts. Each is the cause of what follows from it.
    SC_DID_INPUT,
    SC_DID_BLOCK_TICK,
    SC_DID_FLUID_TICK,
    SC_DID_RANDOM_TICK,
    SC_DID_PRECIPITATION,
    SC_DID_SPAWN,
    SC_DID_BLOCK_EVENT,
    SC_DID_ENTITY,
    SC_DID_BLOCK_ENTITY,
    SC_DID_UPDATE,
    SC_DID_SHAPE_UPDATE,
    // What that work does: a block change, a scheduled tick, a block event that is queued or
    // dropped as a repeat, and a request for updates.
    SC_DID_CHANGE,
    SC_DID_SCHEDULE,
    SC_DID_QUEUE_EVENT,
    SC_DID_DROP_EVENT,
    SC_DID_REQUEST_NEIGHBOUR_UPDATES,
    SC_DID_REQUEST_UPDATE,
    SC_DID_REQUEST_SHAPE_UPDATE,
    SC_TRACE_EVENT_KINDS,
} sc_trace_event_kind;

// The phase of a game tick that is running; see sim/tick/tick.c. Inputs come between ticks.
typedef enum {
    SC_PHASE_INPUTS,
    SC_PHASE_BLOCK_TICKS,
    SC_PHASE_FLUID_TICKS,
    SC_PHASE_CHUNK_TICKS,
    SC_PHASE_BLOCK_EVENTS,
    SC_PHASE_ENTITIES,
    SC_PHASE_BLOCK_ENTITIES,
    SC_PHASES,
} sc_phase;

// One event. What `first` and `second` hold depends on its kind:
//
// - for a block event, its action and its detail;
// - for a scheduled tick, its delay and its priority;
// - for a block change, the old state;
// - for a neighbour update, the source block;
// - for a shape update, the side that it comes from;
// - for an entity, its type and its id;
// - for an input, its line in the session.
typedef struct {
    sc_trace_event_kind kind;
    sc_pos pos;
    int32_t first, second;
    uint64_t serial; // counts from 1
    uint64_t cause;  // the serial of the event that led to this one, or 0
} sc_trace_event;

// Receives a level's trace events. It must not change the level.
typedef struct {
    void (*on_event)(void *context, const sc_trace_event *notice);
    void *context;
    struct sc_level *level; // the one that the event is from
    uint64_t last_serial;
    uint64_t cause; // the serial of the work that is running
} sc_trace_listener;
