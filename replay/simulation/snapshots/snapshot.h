// Snapshots: the whole state of a simulation between two ticks. That includes what the game loses
// when it saves, such as random states and the order of ticks, so a restored run goes on exactly as
// the original would have.
#pragma once

#include "replay/simulation/simulation.h"

// The format version that is written, which is also the newest that can be read.
enum { SC_SNAPSHOT_VERSION = 1 };

// Returns the bytes of a snapshot file, which the caller frees.
GString *sc_snapshot_take(sc_simulation *simulation);

// Checks a snapshot that has just been taken. It fails if the snapshot is too large to be read
// back.
bool sc_snapshot_is_readable(const GString *snapshot, sc_error *error);

// Replaces the simulation's state with the snapshot's. The simulation must have the same seed and
// dimension. It gets a new server and new levels, and after a failure they may be half restored.
bool sc_snapshot_restore(sc_simulation *simulation, const GString *snapshot, sc_error *error);
