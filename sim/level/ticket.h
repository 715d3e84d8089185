// A reason for chunks to be loaded, or to tick.
#pragma once

#include "sim/base/list.h"
#include "sim/base/position.h"

// Each chunk further from a ticket is one level higher.
enum {
    SC_ENTITY_TICKING_LEVEL = 31,
    SC_BLOCK_TICKING_LEVEL = 32,
    SC_LOADED_LEVEL = 33,
    SC_UNLOADED_LEVEL = 45
};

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

enum { SC_TICKET_NAME_BYTES = 64 };

typedef struct {
    sc_ticket_type type;
    sc_area area; // that has the ticket's own level
    int32_t ticks_left;
    char name[SC_TICKET_NAME_BYTES]; // of a ticking area
} sc_ticket;

typedef SC_LIST(sc_ticket) sc_ticket_list;
