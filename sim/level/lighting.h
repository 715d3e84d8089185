// Light in a live level. It is worked out only when it is read, and is always that of the blocks
// as they are now. Chunks that are not loaded give none.
#pragma once

#include "sim/level/reads.h"
#include "sim/light/light_engine.h"

// The part of a level that holds its light engine, and the work that light is behind by.
typedef struct sc_level_light {
    sc_light_engine engine;
    SC_LIST(sc_chunk *) unlit;
    SC_LIST(sc_pos) changes;
} sc_level_light;

// Give the level that part, and free what its arena does not own.
void sc_level_light_create(sc_level *level);
void sc_level_light_free(sc_level *level);

// Brings the light of every loaded chunk up to date.
void sc_settle_light(sc_level *level);

int sc_light_at(sc_level *level, sc_light_kind kind, sc_pos pos);

// The brighter of block light, and sky light less `darkening`.
int sc_brightness_at(sc_level *level, sc_pos pos, int darkening);

// Lets go of the list of chunks whose light has changed.
void sc_forget_relighting(sc_level *level);
