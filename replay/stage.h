// A server with all that surrounds it: its worlds, and what its commands keep. Every input to it,
// from a session or a capture, goes through sc_apply_input.
#pragma once

#include "replay/world.h"

typedef struct {
    sc_server *server;
    sc_world *world; // these two are of the session's own dimension
    sc_level *level;
    SC_LIST(sc_world *) worlds;
    const char *const *packs;
    sc_memory memory;
} sc_stage;

sc_stage *sc_stage_open(const sc_session *session, const char *const *packs, int32_t threads,
                        sc_error *error);
void sc_stage_free(sc_stage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_stage, sc_stage_free)

// In place of the order that the session had when the stage was opened. It must not change once a
// chunk has been generated.
void sc_stage_set_order(sc_stage *stage, sc_order_kind order);

// Starts again with one empty level.
void sc_stage_reset(sc_stage *stage);

// Opens it if need be. With no dimension, it is the session's own.
sc_level *sc_stage_level(sc_stage *stage, const char *dimension, sc_error *error);

static inline sc_world *sc_world_of(const sc_level *level) {
    return level->host.context;
}

// These two fail if any level does.
bool sc_apply_input(sc_stage *stage, const sc_input *input, sc_error *error);
bool sc_stage_tick(sc_stage *stage, sc_error *error);

// The block, from its source if its chunk is not loaded. Looking changes nothing.
sc_state sc_peek_block(sc_level *level, sc_pos pos);
