// Tickets, and the chunks that they load and set ticking. A change takes effect at once.
#pragma once

#include "sim/level/reads.h"

enum { SC_IDLE_TICKS = 300 };

// The part of a level that holds its tickets.
typedef struct sc_tickets {
    SC_LIST(sc_chunk_pos) forced; // kept apart, since there may be very many
    sc_ticket_list others;
    int32_t idle_ticks;
    bool may_have_strays; // chunks that no ticket reaches
    bool are_overruled;   // chunks tick as sc_overrule_tickets left them
} sc_tickets;

// Gives the level that part.
void sc_tickets_create(sc_level *level);

extern const char *const sc_ticket_names[SC_TICKET_TYPES];

// One of that type on that chunk, with its whole timeout.
sc_ticket sc_ticket_at(sc_ticket_type type, sc_chunk_pos pos);

// If the level has the same one, that starts its timeout again.
void sc_add_ticket(sc_level *level, sc_ticket ticket);
void sc_remove_ticket(sc_level *level, size_t index);

// Makes these the level's only tickets of that type.
void sc_replace_tickets(sc_level *level, sc_ticket_type type, const sc_ticket *wanted,
                        size_t count);

void sc_force_chunks(sc_level *level, sc_area area, bool forced);
void sc_release_all_chunks(sc_level *level);

// Counts the timeouts down by a tick.
void sc_age_tickets(sc_level *level);

// Moves the idle timeout on by a tick. False if entities and block entities must now stand still.
bool sc_stays_awake(sc_level *level);

// The lowest of the levels at which tickets load that chunk.
int32_t sc_ticket_level(const sc_level *level, sc_chunk_pos pos);

// Loads and starts what all the tickets ask for, after they were read from a snapshot.
void sc_apply_all_tickets(sc_level *level);

// From here on, that chunk alone ticks and none is unloaded. Some captures were made so.
void sc_overrule_tickets(sc_level *level, sc_chunk_pos ticking);
