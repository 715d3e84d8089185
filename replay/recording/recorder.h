// Turning what a level says has changed into a run's timeline. Only what was touched is hashed.
#pragma once

#include "sim/level/level.h"

typedef struct sc_recorder sc_recorder;

sc_recorder *sc_recorder_create(void);
void sc_recorder_free(sc_recorder *recorder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_recorder, sc_recorder_free)

// For when the run goes on in a new server, as after a snapshot is restored.
void sc_recorder_change_server(sc_recorder *recorder);

// Records the net changes since the last call.
void sc_record_tick(sc_recorder *recorder, const sc_server *server);

// Of the timeline so far: from 32 zero bytes, each line is hashed after the digest before it.
sc_hash sc_recorder_digest(sc_recorder *recorder);

const GString *sc_recorder_timeline(const sc_recorder *recorder);
