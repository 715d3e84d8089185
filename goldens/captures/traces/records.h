// What a trace says happened, and what simctl did, in one form that compares as text.
#pragma once

#include "goldens/report.h"
#include "sim/level/scheduled_ticks.h"

// In the order of a tick. Within the ordered ones, a record's place in its tick counts.
typedef enum {
    SC_PLACED_BLOCKS,
    SC_EVENTS_BEFORE,
    SC_TICKS_BEFORE,
    SC_UPDATE_REQUESTS,
    SC_EVENT_LOG,
    SC_EVENTS_AFTER,
    SC_TICKS_AFTER,
    SC_BLOCK_CHANGES,
    SC_INVENTORY_CHANGES,
    SC_ENTITY_MOVES,
    SC_ENTITY_LOG,
    SC_CHANNELS,
} sc_channel;

typedef struct {
    int32_t tick;
    sc_channel channel;
    int32_t number; // its place in an ordered channel; or a slot, or an entity's id
    sc_pos pos;     // in the world
    const char *text;
    bool is_random; // an entity whose motion came from a random draw
} sc_record;

// Start from {0}.
typedef struct {
    SC_LIST(sc_record) list;
    int32_t tick, counts[SC_CHANNELS];
    sc_arena arena;
} sc_records;

void sc_records_clear(sc_records *records);
void sc_records_set_tick(sc_records *records, int32_t tick);

// An ordered channel numbers its records itself.
sc_record *sc_record_add(sc_records *records, sc_channel channel, int32_t number, sc_pos pos,
                         const char *format, ...) G_GNUC_PRINTF(5, 6);

sc_record *sc_record_entity(sc_records *records, sc_channel channel, int32_t id, const char *type,
                            sc_vec pos, sc_vec velocity, int32_t vehicle_id);

// Adds pending block ticks in the order in which they will run, with their rank by age.
void sc_record_ticks(sc_records *records, sc_channel channel, sc_ticks *ticks);

// Compares the channels in the set, a bit for each, and tallies each of them.
void sc_compare_records(sc_records *expected, sc_records *actual, unsigned channels,
                        sc_case *judged);
