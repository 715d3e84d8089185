// Light in a live level. It is worked out only when it is read, and is always that of the blocks
// as they are now, unless it is told to lag. Chunks that are not loaded give none.
#pragma once

#include "sim/level/reads.h"
#include "sim/light/light_engine.h"

// The part of a level that holds its light engine, and the work that the engine has still to do.
typedef struct sc_level_light {
    sc_light_engine engine;
    SC_LIST(sc_chunk *) unlit; // loaded since light was last brought up to date
    SC_LIST(sc_pos) changes;   // where light may have changed since then
    bool has_new_stand_ins;    // the changes include putting them in, which does not touch them
    bool lags;                 // whether changes wait for `sc_update_light`, or for a chunk to load
} sc_level_light;

// Gives a new level its light engine.
void sc_level_light_create(sc_level *level);

// Frees what the level's arena does not own of that engine.
void sc_level_light_free(sc_level *level);

// Brings the light of every loaded chunk up to date.
void sc_update_light(sc_level *level);

// Returns the block light or the sky light at a position, from 0 to 15. It may load the chunk.
int sc_light_at(sc_level *level, sc_light_kind kind, sc_pos pos);

// Returns the greater of the block light, and the sky light less `darkening` (the game's
// getRawBrightness).
int sc_brightness_at(sc_level *level, sc_pos pos, int darkening);

// Empties the list of chunks whose light has changed.
void sc_forget_relighting(sc_level *level);
