// A server with all that surrounds it: its worlds, and what its commands keep. Every input to it,
// from a session or a capture, goes through sc_apply_input.
#pragma once

#include "replay/simulation/chunk_provider.h"

typedef struct {
    sc_server *server;
    sc_chunk_provider *world; // these two are of the session's own dimension
    sc_level *level;
    SC_LIST(sc_chunk_provider *) worlds;
    const char *const *packs;
    sc_command_data command_data;
} sc_simulation;

sc_simulation *sc_simulation_open(const sc_session *session, const char *const *packs,
                                  int32_t threads, sc_error *error);
void sc_simulation_free(sc_simulation *simulation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_simulation, sc_simulation_free)

// In place of the order that the session had when the stage was opened. It must not change once a
// chunk has been generated.
void sc_simulation_set_order(sc_simulation *simulation, sc_order_kind order);

// Starts again with one empty level.
void sc_simulation_reset(sc_simulation *simulation);

// Opens it if need be. With no dimension, it is the session's own.
sc_level *sc_simulation_level(sc_simulation *simulation, const char *dimension, sc_error *error);

static inline sc_chunk_provider *sc_provider_of(const sc_level *level) {
    return level->host.context;
}

// These two fail if any level does.
bool sc_apply_input(sc_simulation *simulation, const sc_input *input, sc_error *error);
bool sc_simulation_tick(sc_simulation *simulation, sc_error *error);

// The block, from its source if its chunk is not loaded. Looking changes nothing.
sc_state sc_peek_block(sc_level *level, sc_pos pos);
