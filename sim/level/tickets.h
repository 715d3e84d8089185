// A level's tickets, and the chunks that they load and set ticking (the game's DistanceManager). A
// change takes effect at once, where the game may take some ticks to load a chunk.
//
// Unverified: no capture of the game checks tickets, their levels or their timeouts. They rest on
// this project's tests.
#pragma once

#include "sim/level/chunk_order.h"
#include "sim/level/reads.h"

// After this long with no ticket that keeps it awake, a level's entities and block entities stop.
enum { SC_IDLE_TICKS = 300 };

// The part of a level that holds its tickets.
typedef struct sc_tickets {
    SC_LIST(sc_chunk_pos) forced; // kept apart, since there may be very many
    sc_ticket_list others;
    int32_t idle_ticks;      // since a ticket last kept the level awake
    bool may_need_unloading; // a ticket has gone, so some chunk may be due for unloading
    bool are_overruled;      // chunks tick as sc_overrule_tickets left them
    // Nothing is post-processed before the first tick. So a save that is only loaded stays as it
    // is.
    bool defers_post_processing;
} sc_tickets;

// Gives a new level its tickets, of which there are none.
void sc_tickets_create(sc_level *level);

// The name of each ticket type.
extern const char *const sc_ticket_names[SC_TICKET_TYPES];

// Returns a ticket of that type on one chunk, with its whole timeout ahead of it.
sc_ticket sc_ticket_at(sc_ticket_type type, sc_chunk_pos pos);

// Returns the level that a ticket gives its own chunks.
int32_t sc_level_of_ticket(const sc_ticket *ticket);

// Adds a ticket. If the level has the same one already, that only gets the new timeout.
void sc_add_ticket(sc_level *level, sc_ticket ticket);

// Removes the ticket at that index of `others`.
void sc_remove_ticket(sc_level *level, size_t index);

// Makes these the level's only tickets of that type.
void sc_replace_tickets(sc_level *level, sc_ticket_type type, const sc_ticket *wanted,
                        size_t count);

// Starts or stops force-loading the chunks of an area, as the command `forceload` does.
void sc_force_chunks(sc_level *level, sc_area area, bool forced);

// Stops force-loading every chunk.
void sc_release_all_chunks(sc_level *level);

// Post-processes the chunks that have waited for the first tick. Call it as every tick begins.
void sc_catch_up_post_processing(sc_level *level);

// Counts the timeouts down by a tick, and removes the tickets that have run out.
void sc_age_tickets(sc_level *level);

// Moves the idle timeout on by a tick. Returns whether entities and block entities still tick.
bool sc_stays_awake(sc_level *level);

// Returns a chunk's ticket level for loading: the lowest that any ticket that loads gives it.
int32_t sc_ticket_level(const sc_level *level, sc_chunk_pos pos);

// Spreads the level of each ticket that simulates, as far as the chunks that are block ticking. It
// leaves out Bedrock's tickets.
void sc_order_ticking_chunks(const sc_level *level, sc_chunk_order *order);

// Works out every chunk's ticket levels afresh, and loads what they ask for, as is needed after
// reading tickets from a snapshot.
void sc_apply_all_tickets(sc_level *level);

// Makes that chunk the only one that ticks, and stops all unloading, whatever the tickets say from
// then on. Some captures were made under those conditions.
void sc_overrule_tickets(sc_level *level, sc_chunk_pos ticking);
