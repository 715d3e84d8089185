// The recorder turns the levels' lists of changes into a run's timeline: for each tick, the blocks
// and the digests that changed.
#pragma once

#include "sim/level/level.h"

// The timeline so far, and the last recorded digests of each chunk.
typedef struct sc_recorder sc_recorder;

// These make and free a recorder, whose timeline starts empty.
sc_recorder *sc_recorder_create(void);
void sc_recorder_free(sc_recorder *recorder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_recorder, sc_recorder_free)

// Call this when the run goes on in a new server, as it does after a snapshot is restored. It drops
// the cached digests, which hold only for the old server.
void sc_recorder_change_server(sc_recorder *recorder);

// Adds the levels' net changes to the timeline. The caller must then make each level forget its
// changes.
void sc_record_tick(sc_recorder *recorder, const sc_server *server);

// Returns the digest of the timeline so far. It is a hash chain that starts from 32 zero bytes:
// each link is the SHA-256 of the link before and the next line.
sc_hash sc_recorder_digest(sc_recorder *recorder);

// Returns the text of the timeline, which the recorder owns.
const GString *sc_recorder_timeline(const sc_recorder *recorder);
