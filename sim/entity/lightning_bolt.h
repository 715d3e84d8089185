// The state of a lightning bolt.
#pragma once

#include "sim/level/entities.h"

// A lightning bolt.
typedef struct {
    int32_t life;     // counts down; a flash lasts until it is negative
    int32_t flashes;  // how many more are to come
    int32_t fires;    // how many it has lit
    int64_t seed;     // gives it its shape, which only a client draws
    bool is_harmless; // it burns nothing, as with a skeleton trap (the game's visualOnly)
} sc_lightning_bolt_state;

// Returns the state of an entity, which must be a lightning bolt.
static inline sc_lightning_bolt_state *sc_as_lightning_bolt(const sc_entity *entity) {
    g_assert(entity->kind == SC_KIND_LIGHTNING);
    return entity->state;
}
