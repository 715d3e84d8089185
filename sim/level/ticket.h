// A chunk ticket: a reason for chunks to be loaded, or to tick. tickets.h has what is done with
// them.
#pragma once

#include "sim/base/list.h"
#include "sim/base/position.h"

// Ticket levels. The lower a chunk's level is, the more runs in it, and each chunk further from a
// ticket is one level higher. The first three are the highest levels at which entities tick, at
// which blocks tick, and at which a chunk is loaded. A chunk is unloaded once it reaches the last.
enum {
    SC_ENTITY_TICKING_LEVEL = 31,
    SC_BLOCK_TICKING_LEVEL = 32,
    SC_LOADED_LEVEL = 33,
    SC_UNLOADED_LEVEL = 45
};

// The game's ticket types, and then Bedrock's. docs/chunks.md says where each comes from.
typedef enum {
    SC_TICKET_PLAYER_SPAWN,
    SC_TICKET_SPAWN_SEARCH,
    SC_TICKET_DRAGON,
    SC_TICKET_PLAYER_LOADING,
    SC_TICKET_PLAYER_SIMULATION,
    SC_TICKET_FORCED,
    SC_TICKET_PORTAL,
    SC_TICKET_ENDER_PEARL,
    SC_TICKET_UNKNOWN,
    // Bedrock's. They make the chunks of their shapes active, and no others.
    SC_TICKET_PLAYER_DIAMOND,
    SC_TICKET_TICKING_BOX,
    SC_TICKET_TICKING_CIRCLE,
    SC_TICKET_TYPES
} sc_ticket_type;

// The room for a ticking area's name, with its terminator.
enum { SC_TICKET_NAME_BYTES = 64 };

// One ticket. Its type decides its level and its timeout.
typedef struct {
    sc_ticket_type type;
    sc_area area;                    // the chunks that have the ticket's own level
    int32_t ticks_left;              // if its type has a timeout
    char name[SC_TICKET_NAME_BYTES]; // of a ticking area
} sc_ticket;

typedef SC_LIST(sc_ticket) sc_ticket_list;
