// The whole state of a stage between two ticks, with what the game loses when it saves.
#pragma once

#include "replay/simulation/simulation.h"

enum { SC_SNAPSHOT_VERSION = 1 };

GString *sc_snapshot_take(sc_simulation *simulation);

// False if it is past the limits on reading one.
bool sc_snapshot_is_readable(const GString *snapshot, sc_error *error);

// The stage must have been opened for the same seed and dimension. It gets a new level.
bool sc_snapshot_restore(sc_simulation *simulation, const GString *snapshot, sc_error *error);
