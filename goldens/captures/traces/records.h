// Records: what a trace says happened and what simctl did, in one form.
//
// A record has a key, which says what it is about (the tick, the channel, and a position or a
// number), and a text, which says what happened. Two sets of records are compared by pairing those
// with the same key and comparing their texts.
#pragma once

#include "goldens/report.h"
#include "sim/level/scheduled_ticks.h"

// The kinds of record, in the order in which they arise in a tick. Those from SC_EVENTS_BEFORE to
// SC_TICKS_AFTER are ordered: their records are paired by their place in the tick. The code tests
// ranges of these values, so their order matters.
typedef enum {
    SC_PLACED_BLOCKS,     // the blocks before the first tick
    SC_EVENTS_BEFORE,     // the block events that are pending before the tick
    SC_TICKS_BEFORE,      // the block ticks that are scheduled before it
    SC_UPDATE_REQUESTS,   // requests for neighbour and shape updates, with block events among them
    SC_EVENT_LOG,         // block events, as they are queued and run
    SC_EVENTS_AFTER,      // the block events that are pending after the tick
    SC_TICKS_AFTER,       // the block ticks that are scheduled after it
    SC_BLOCK_CHANGES,     // blocks that differ from the tick before
    SC_INVENTORY_CHANGES, // slots that differ from the tick before
    SC_ENTITY_MOVES,      // entities that appeared, moved or went
    SC_ENTITY_LOG,        // the state of every entity, whether it moved or not
    SC_CHANNELS,
} sc_channel;

// One thing that happened.
typedef struct {
    int32_t tick;
    sc_channel channel;
    int32_t number; // its place in an ordered channel; or a slot, or an entity's id
    sc_pos pos;     // in the world
    const char *text;
    bool is_random; // it is of an entity whose motion came from a random draw
} sc_record;

// The records of one side. It starts from {0}.
typedef struct {
    SC_LIST(sc_record) list;
    int32_t tick;                // that of the records that are added next
    int32_t counts[SC_CHANNELS]; // how many records each ordered channel has in this tick
    sc_arena arena;              // owns the list and the texts
} sc_records;

// Frees the records, and leaves an empty set.
void sc_records_clear(sc_records *records);

// Sets the tick of the records that follow, and restarts the numbering of the ordered channels.
void sc_records_set_tick(sc_records *records, int32_t tick);

// Adds a record with that text. An ordered channel ignores `number`, and numbers its records
// itself. The pointer is valid until the next record is added.
sc_record *sc_record_add(sc_records *records, sc_channel channel, int32_t number, sc_pos pos,
                         const char *format, ...) G_GNUC_PRINTF(5, 6);

// Adds a record of an entity's exact position and velocity. `vehicle_id` is 0 if it rides nothing.
sc_record *sc_record_entity(sc_records *records, sc_channel channel, int32_t id, const char *type,
                            sc_vec pos, sc_vec velocity, int32_t vehicle_id);

// Adds scheduled block ticks, sorted by due time, then priority, then age. The game's counter of
// scheduled ticks need not have the value that simctl's has, so each tick's `order` is replaced by
// its rank among these. This sorts and changes `ticks`.
void sc_record_ticks(sc_records *records, sc_channel channel, sc_ticks *ticks);

// Compares the channels that have a bit in `channels`, and adds the differences and a tally for
// each channel to the case. An entity whose motion came from a random draw is masked in every tick.
// This sorts both sets of records.
void sc_compare_records(sc_records *expected, sc_records *actual, unsigned channels,
                        sc_case *judged);
