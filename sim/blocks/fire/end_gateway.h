// The block entity of an End gateway. sim/environment/gateway_exit.h finds where it leads.
#pragma once

#include "sim/blocks/families.h"

// The game's TheEndGatewayBlockEntity.
typedef struct {
    int64_t age;      // in ticks
    int32_t cooldown; // the ticks until it takes another entity
    sc_pos exit;
    bool has_exit;
    bool is_exact; // entities arrive at `exit` itself, and not on the ground near it
} sc_gateway;

SC_OWN_STATE(sc_gateway, sc_gateway_of)
