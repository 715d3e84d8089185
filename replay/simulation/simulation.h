// A simulation is a server with all that surrounds it: the providers of its chunks, and what its
// commands keep. simctl/simulation.h is the part of this that programs see.
//
// Every input, whether from a session, a capture or a program, goes through sc_apply_input, and
// every tick through sc_simulation_tick. Nothing above replay/ may change a level in any other way.
#pragma once

#include "corpus/anvil/settings/world_data.h"
#include "replay/simulation/chunk_provider.h"

struct sc_simulation {
    sc_server *server;
    sc_chunk_provider *provider;            // that of the session's own dimension
    sc_level *level;                        // likewise
    SC_LIST(sc_chunk_provider *) providers; // one for each dimension that has been opened
    const char *const *packs;
    sc_command_data command_data;
    sc_world_data *saved; // the save's other files as they are stored, or NULL unless it has files
    GTree *saved_templates; // from an id to the GString that a structure block saved under it
    struct sc_tagged_functions *tagged_functions; // NULL until a save's world has started
    sc_arena arena;

    // The rest serves only the public API.
    sc_session *own_session; // holds the options of sc_simulation_create; otherwise NULL
    bool allows_unsupported;
    size_t unsupported_reported; // how many of the server's unsupported things the caller knows of
    sc_chunk *peeked;            // the last chunk that was read without being loaded, or NULL
    const sc_chunk_provider *peeked_from;
};

// A simulation of the world that a session's header describes. The session and the packs' paths,
// which end with NULL, must outlast it. `game` names the version, or is NULL to leave that to the
// packs, the save and the header. NULL on failure.
sc_simulation *sc_simulation_open(const sc_session *session, const char *const *packs,
                                  const char *game, int32_t threads, sc_error *error);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_simulation, sc_simulation_free)

// Sets the feature order, in place of the one that the session had when the simulation was opened.
// It must not change once a chunk has been generated.
void sc_simulation_set_order(sc_simulation *simulation, sc_order_kind order);

// Starts again with one empty level, and with all that a save has but its tickets. A failure is
// left with that level.
void sc_simulation_reset(sc_simulation *simulation);

// Starts again likewise, and gives the levels' random sources another seed. It is for the void,
// whose chunks do not depend on the seed.
void sc_simulation_reseed(sc_simulation *simulation, int64_t seed);

// The provider of a dimension's chunks, which is opened at first use. The name must have its
// namespace. NULL if the packs have no such dimension.
sc_chunk_provider *sc_simulation_provider(sc_simulation *simulation, const char *dimension,
                                          sc_error *error);

// The level of a dimension, which is opened likewise. With no dimension, it is the session's own.
sc_level *sc_simulation_level(sc_simulation *simulation, const char *dimension, sc_error *error);

// As above, but NULL if that level has not been opened.
sc_level *sc_simulation_find_level(const sc_simulation *simulation, const char *dimension);

// The provider of a level that belongs to a simulation.
static inline sc_chunk_provider *sc_provider_of(const sc_level *level) {
    return level->host.context;
}

// The positions of a level's chunks, loaded or unloaded, sorted. The caller owns the list.
sc_chunk_positions sc_chunks_ever_loaded(const sc_level *level);

// False, with the error set, if `error` already holds a failure or if any level has failed.
bool sc_simulation_is_sound(const sc_simulation *simulation, sc_error *error);

// Does one thing to the world, between two ticks. It fails if the input is refused or a level
// fails.
bool sc_apply_input(sc_simulation *simulation, const sc_input *input, sc_error *error);

// Runs one game tick. It fails if any level does. It keeps the levels' lists of changes, for a
// caller that records them and then forgets them. Any other uses sc_simulation_step.
bool sc_simulation_tick(sc_simulation *simulation, sc_error *error);

// Returns the block at `pos`. If its chunk is not loaded, it is read from the provider and stays
// unloaded, so that looking does not change the run.
// It also appends the name of the state, which for a stand-in is the true one.
sc_state sc_peek_block(sc_level *level, sc_pos pos, GString *name);

// Fails for a location from the public API that is beyond the limits of a session's positions. The
// engine's arithmetic would overflow there.
bool sc_check_location(sc_location at, sc_error *error);
