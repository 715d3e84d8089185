// Where a player respawns: at its bed, its anchor or a place that a command has set, or else near
// the world spawn.
#pragma once

#include "sim/level/players.h"

// A place and a rotation. The level is NULL if it could not be opened.
typedef struct {
    sc_level *level;
    sc_vec pos;
    float yaw, pitch;
} sc_respawn_place;

// Finds where a new player appears in its level: on the world spawn's own column if that is safe,
// and otherwise on another within the respawn radius.
sc_vec sc_find_joining_place(sc_entity *entity);

// Finds the place, and uses up a charge of an anchor. A spawn point that is missing or blocked is
// forgotten.
sc_respawn_place sc_find_respawn_place(sc_entity *entity);
