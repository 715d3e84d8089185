// The parts of a snapshot, and the kinds of field that only a snapshot has. snapshot.c explains how
// one function both writes and reads each.
#pragma once

#include "replay/simulation/simulation.h"
#include "sim/level/entity_nbt.h"

// Iterates over a list of compounds. After each call of sc_next_element, `codec` is that of the
// element whose index is `done - 1`.
typedef struct {
    sc_codec codec;
    sc_nbt *list;
    size_t done, count;
} sc_list_cursor;

// When writing, this makes a list of `count` empty compounds. When reading, `count` is ignored.
sc_list_cursor sc_elements_of(const sc_codec *outer, const char *name, size_t count);

// Does the same for a list that is left out while it is empty.
sc_list_cursor sc_any_elements_of(const sc_codec *outer, const char *name, size_t count);

// Moves on to the next element. Returns false at the end of the list, or after a failure.
bool sc_next_element(sc_list_cursor *each);

// An int that fails the reading unless it is from `low` to `high`.
void sc_field_bounded(const sc_codec *codec, const char *name, int32_t *value, int32_t low,
                      int32_t high);

// An int that may have any value. sc_field_int keeps clear of the ends of the range.
void sc_field_full_range(const sc_codec *codec, const char *name, int32_t *value);

// A count of ticks, which is clamped so that sums of them cannot overflow.
void sc_field_time(const sc_codec *codec, const char *name, int64_t *value);

// The state of a random generator, in two longs.
void sc_field_random(const sc_codec *codec, const char *low, const char *high, sc_random *random);

// Each level, with its tickets, chunks and queues.
void sc_level_fields(const sc_codec *codec, sc_simulation *simulation);

// What the levels share, such as the clocks, the weather and the game rules.
void sc_server_fields(const sc_codec *codec, sc_server *server);

// Where each level may have come to differ from the game's. The levels must be there already.
void sc_reach_fields(const sc_codec *codec, sc_server *server);
