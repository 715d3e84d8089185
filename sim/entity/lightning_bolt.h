// What only a lightning bolt has.
#pragma once

#include "sim/level/entities.h"

// A harmless bolt is only seen and heard, as that of a skeleton trap is.
typedef struct {
    int32_t life, flashes;
    bool is_harmless;
} sc_lightning_bolt_state;

static inline sc_lightning_bolt_state *sc_as_lightning_bolt(const sc_entity *entity) {
    g_assert(entity->kind == SC_KIND_LIGHTNING);
    return entity->state;
}
